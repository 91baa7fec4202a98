//! Solutions in the other five languages, under the default memory limit.

use super::*;

/// `source` prints `ok` for the input 1, fails for 2 and eats memory for 3. A broken copy is a CE.
fn gets_each_verdict(file: &str, source: &str) {
    let folder = stage(&["1", "2", "3"]);
    let judge = format!("judge priest --cases mine --json --time-limit 60 work/{file}");
    write_files(folder.path(), [(format!("work/{file}"), source)]);
    assert_eq!(verdicts(&kata(folder.path(), &judge)), "AC RE MLE");
    write_files(
        folder.path(),
        [(format!("work/{file}"), format!("{source} )("))],
    );
    assert_eq!(verdicts(&kata(folder.path(), &judge)), "CE CE CE");
    assert_eq!(
        crate::support::files_in(&folder.path().join("work")).len(),
        1,
        "it left files there"
    );
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let source = "n, kept = int(input()), []
assert n != 2
while n == 3: kept.append('x' * 2**20)
print('ok')";
    gets_each_verdict("main.py", source);
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    let source = "const n = +require('fs').readFileSync('/dev/stdin', 'utf8'), kept = [];
        if (n == 2) throw new Error('two');
        while (n == 3) kept.push(Buffer.alloc(1 << 20, 1));
        console.log('ok');";
    gets_each_verdict("main.js", source);
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let source = "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>
        char *volatile kept;
        int main(void) {
            double n;
            if (scanf(\"%lf\", &n) != 1 || pow(n, n) == 4) abort();
            while (n == 3) memset(kept = malloc(1 << 20), 1, 1 << 20);
            puts(\"ok\");
        }";
    gets_each_verdict("main.c", source);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let source = "#include <iostream>\n#include <list>
        int main() {
            int n;
            std::cin >> n;
            if (n == 2) throw n;
            std::list<std::string> kept;
            while (n == 3) kept.emplace_back(1 << 20, 'x');
            std::cout << \"ok\";
        }";
    gets_each_verdict("main.cpp", source);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let source = "package course.week1;
        public class Main {
            public static void main(String[] args) {
                int n = new java.util.Scanner(System.in).nextInt();
                var kept = new java.util.ArrayList<byte[]>();
                if (n == 2) throw new IllegalStateException();
                while (n == 3) kept.add(new byte[1 << 20]);
                System.out.println(\"ok\");
            }
        }";
    gets_each_verdict("Main.java", source);
}

/// A model that saw nothing but the statements wrote these, so they check the statements, and the
/// cases' answers too.
#[test]
#[ignore = "needs Node and a JDK"]
fn solutions_written_from_the_statements_alone_are_accepted() {
    for (name, solution) in [("priest", "priest.js"), ("valley", "valley/Valley.java")] {
        kata(
            &repo("tests/solutions"),
            &format!("judge {name} {solution} --all --exact"),
        )
        .success();
    }
}
