//! The results for a program to read. Fields may be added, but none may change.

use serde_json::json;

use super::evidence;
use crate::duel::Strength;
use crate::judge::CaseResult;
use crate::solution::Solution;

pub fn json(
    solution: &Solution,
    results: &[CaseResult<'_>],
    strength: Option<&Strength>,
) -> String {
    let entry = |(case, judged): &CaseResult<'_>| {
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
        "cases": results.iter().map(entry).collect::<Vec<_>>(),
        "passed": results.iter().filter(|(_, judged)| judged.passed()).count(),
        "total": results.len(),
        "compiler_messages": solution.messages,
        "win_chance": strength.and_then(Strength::win_chance),
    });
    format!("{report}\n")
}
