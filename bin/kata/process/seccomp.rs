//! Blocks the system calls that a program in the sandbox must not make.
//!
//! We use a *seccomp filter*: a list of rules that Linux checks before each system call. The filter
//! sees the number of the call and its integer arguments. The filter cannot follow a pointer, so it
//! cannot see a file's path or a network address.

use std::collections::BTreeMap;
use std::env;

use anyhow::Result;
use libc::{c_int, c_long};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp};
use seccompiler::{SeccompCondition, SeccompFilter, SeccompRule};

/// A system call's number, and the rules for when to block it. With no rules it is always blocked.
type BlockedCall = (c_long, Vec<SeccompRule>);

/// On x86-64 each system call has a second number, which has this bit set.
const X32_BIT: c_long = 0x4000_0000;
/// The bits of a socket's type that are not flags.
const SOCKET_TYPE_BITS: c_int = 0xF;

/// Returns the filters that block the forbidden system calls. Set `must_block_truncation` before
/// Linux 6.2. There, the rest of the sandbox (Landlock) lets a program truncate (empty) a file that
/// the program must not write.
pub fn filters(must_block_truncation: bool) -> Result<Vec<BpfProgram>> {
    let mut blocked = socket_calls()?;
    let mut filters = Vec::new();
    if must_block_truncation {
        blocked.extend(truncating_calls()?);
        // The filter cannot read the flags of `openat2`, because they are passed through a pointer.
        // So we say that this call does not exist. A program then uses `openat`, whose flags the
        // filter can read.
        filters.push(build_filter(
            vec![always_blocked_call(libc::SYS_openat2)],
            libc::ENOSYS,
        )?);
    }
    filters.push(build_filter(blocked, libc::EACCES)?);
    Ok(filters)
}

fn socket_calls() -> Result<Vec<BlockedCall>> {
    // Rust and Node talk to their child processes through a pair of connected Unix sockets, so we
    // allow such pairs. But we block pairs of the types `SOCK_DGRAM` and `SOCK_RAW`, because those
    // can also send data to any other socket.
    let not_unix = argument_condition(0, SeccompCmpOp::Ne, libc::AF_UNIX)?;
    let unsafe_pairs = vec![
        SeccompRule::new(vec![not_unix])?,
        rule_for_bits(1, SOCKET_TYPE_BITS, libc::SOCK_DGRAM)?,
        rule_for_bits(1, SOCKET_TYPE_BITS, libc::SOCK_RAW)?,
    ];
    Ok(vec![
        always_blocked_call(libc::SYS_socket),
        (libc::SYS_socketpair, unsafe_pairs),
        always_blocked_call(libc::SYS_connect),
        always_blocked_call(libc::SYS_bind),
        // io_uring can open sockets without the socket call, so block it too.
        always_blocked_call(libc::SYS_io_uring_setup),
    ])
}

/// The system calls that can truncate (empty) a file without opening it for writing. The rest of
/// the sandbox already checks the calls that open a file for writing.
fn truncating_calls() -> Result<Vec<BlockedCall>> {
    // The access mode `O_ACCMODE` opens a file for neither reading nor writing.
    let truncates = |flags_argument: u8| -> Result<Vec<SeccompRule>> {
        let mask = libc::O_ACCMODE | libc::O_TRUNC;
        let rule = |mode: c_int| rule_for_bits(flags_argument, mask, mode | libc::O_TRUNC);
        Ok(vec![rule(libc::O_RDONLY)?, rule(libc::O_ACCMODE)?])
    };
    Ok(vec![
        always_blocked_call(libc::SYS_truncate),
        (libc::SYS_openat, truncates(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, truncates(1)?),
    ])
}

fn always_blocked_call(call: c_long) -> BlockedCall {
    (call, Vec::new())
}

/// The rule `argument & mask == bits`. The arguments are numbered from 0.
fn rule_for_bits(argument: u8, mask: c_int, bits: c_int) -> Result<SeccompRule> {
    let masked = argument_condition(argument, SeccompCmpOp::MaskedEq(mask as u64), bits)?;
    Ok(SeccompRule::new(vec![masked])?)
}

fn argument_condition(
    argument: u8,
    comparison: SeccompCmpOp,
    value: c_int,
) -> Result<SeccompCondition> {
    let (size, value) = (SeccompCmpArgLen::Dword, value as u64);
    Ok(SeccompCondition::new(argument, size, comparison, value)?)
}

/// A filter that makes the `blocked` calls fail with `error`, and allows all others.
fn build_filter(blocked: Vec<BlockedCall>, error: c_int) -> Result<BpfProgram> {
    let mut rules = BTreeMap::new();
    for (call, when) in blocked {
        rules.insert((call | X32_BIT) as _, when.clone());
        rules.insert(call as _, when);
    }
    let (allow, fail) = (SeccompAction::Allow, SeccompAction::Errno(error as u32));
    let machine = env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, allow, fail, machine)?.try_into()?)
}
