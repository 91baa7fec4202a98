// A solution to {{kata}}. `kata show {{kata}} 1` gives the first step, and `kata watch` checks it.
// {{if valley}}
// The last step is a strategy of your own: `kata duel valley` rates it.
// {{end}}

#include <iostream>
#include <optional>
#include <string>

// {{if world}}
// Each file's name and then its rows, with a blank line between files.
const std::string BUILT_IN_WORLD =
{{world:    "|\n"}}
    "";

// {{end}}
// The number after --seed, or 0 if there is none.
long long read_seed(int argc, char **argv) {
    for (int i = 1; i + 1 < argc; i++) {
        if (std::string(argv[i]) == "--seed") {
            return std::stoll(argv[i + 1]);
        }
    }
    return 0;
}

// The next line, or nothing at the end of the input.
std::optional<std::string> read_line() {
    std::string line;
    if (!std::getline(std::cin, line)) {
        return std::nullopt;
    }
    return line;
}

std::optional<std::string> ask(const std::string &question) {
    // Without the flush, a program at the other end of a pipe might never see the question.
    std::cout << question << '\n' << std::flush;
    return read_line();
}

int main(int argc, char **argv) {
    // This only shows the helpers at work. Replace it with your solution.
    // {{if priest}}
    // priest has no seed and asks no questions, so std::cin and std::cout are enough.
    // {{end}}
    std::cout << "The seed is " << read_seed(argc, argv) << ".\n";
    // {{if world}}
    std::cout << "The built-in world has " << BUILT_IN_WORLD.size() << " characters.\n";
    // {{end}}
    while (auto answer = ask("Your answer?")) {
        std::cout << "You typed " << *answer << ".\n";
    }
}
