//! Packages that put a kata on an online judge: Kattis, DOMjudge or Gradescope.

pub mod gradescope;
mod judge_statement;
mod latex;
pub mod problem;
