// A solution to {{kata}}. `kata show {{kata}} 1` gives the first step, and `kata watch` checks it.
// {{if valley}}
// The last step is a strategy of your own: `kata duel valley` rates it.
// {{end}}

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Room for a line of 4,096 bytes, its line end and a '\0'.
enum { LINE_SIZE = 4100 };

// {{if world}}
// Each file's name and then its rows, with a blank line between files.
static const char BUILT_IN_WORLD[] =
{{world:    "|\n"}}
    "";

// {{end}}
// The number after --seed, or 0 if there is none.
static long long read_seed(int argc, char **argv) {
    for (int i = 1; i + 1 < argc; i++) {
        if (strcmp(argv[i], "--seed") == 0) {
            return strtoll(argv[i + 1], NULL, 10);
        }
    }
    return 0;
}

// Reads the next line without its line end. Gives false at the end of the input.
static bool read_line(char line[LINE_SIZE]) {
    if (fgets(line, LINE_SIZE, stdin) == NULL) {
        return false;
    }
    line[strcspn(line, "\r\n")] = '\0';
    return true;
}

static bool ask(const char *question, char answer[LINE_SIZE]) {
    puts(question);
    // Without the flush, a program at the other end of a pipe would never see the question.
    fflush(stdout);
    return read_line(answer);
}

int main(int argc, char **argv) {
    // This only shows the helpers at work. Replace it with your solution.
    // {{if priest}}
    // priest has no seed and asks no questions, so scanf and printf are enough.
    // {{end}}
    printf("The seed is %lld.\n", read_seed(argc, argv));
    // {{if world}}
    printf("The built-in world has %zu characters.\n", strlen(BUILT_IN_WORLD));
    // {{end}}
    char answer[LINE_SIZE];
    while (ask("Your answer?", answer)) {
        printf("You typed %s.\n", answer);
    }
    return 0;
}
