//! The results for a program to read. Fields may be added, but none may change.

use serde_json::json;

use super::evidence;
use crate::judge::Outcome;
use crate::solution::Solution;

pub fn json(solution: &Solution, outcomes: &[Outcome<'_>]) -> String {
    let entry = |(case, judged): &Outcome<'_>| {
        json!({
            "name": case.name,
            "step": case.step,
            "verdict": judged.verdict.code(),
            "near": judged.near,
            "message": evidence::gist(judged),
            "time_ms": judged.time.as_millis(),
            "memory_kib": judged.peak_kib,
        })
    };
    let report = json!({
        "cases": outcomes.iter().map(entry).collect::<Vec<_>>(),
        "passed": outcomes.iter().filter(|(_, judged)| judged.passed()).count(),
        "total": outcomes.len(),
        "compiler_messages": solution.messages,
    });
    format!("{report}\n")
}
