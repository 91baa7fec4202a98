//! The cases are as strong as the mistakes that they catch. Each `cases/KATA/wrong/*.diff` puts one
//! plausible mistake into the kata's bundle.

use super::*;

/// Builds `wrong.exe` in `folder`.
pub fn build_wrong(name: &str, diff: &Path, folder: &Path) {
    let bundle = stdout(&kata(folder, &format!("bundle {name}")).success());
    let patch = fs::read_to_string(diff).unwrap();
    let wrong = diffy::apply(&bundle, &diffy::Patch::from_str(&patch).unwrap());
    let wrong = wrong.unwrap_or_else(|_| {
        panic!(
            "{} no longer fits the source; edit it to match",
            diff.display()
        )
    });
    fs::write(folder.join("wrong.rs"), wrong).unwrap();
    assert_cmd::Command::new("rustc")
        .args(["wrong.rs", "-o", "wrong.exe"])
        .current_dir(folder)
        .assert()
        .success();
}

#[test]
#[ignore = "slow: compiles every wrong solution"]
fn judge_rejects_each_and_stress_finds_each() {
    let mut got_through = Vec::new();
    for name in katas() {
        for diff in fs::read_dir(repo(&format!("cases/{name}/wrong")))
            .into_iter()
            .flatten()
        {
            let (diff, folder) = (diff.unwrap().path(), tempfile::tempdir().unwrap());
            build_wrong(&name, &diff, folder.path());
            for command in ["judge", "stress --seed 1"] {
                let run = kata(folder.path(), &format!("{command} {name} wrong.exe"));
                if run.get_output().status.code() != Some(1) || !stdout(&run).contains("WA") {
                    got_through.push(format!("{command}: {}", diff.display()));
                }
            }
        }
    }
    assert!(got_through.is_empty(), "{got_through:#?}");
}
