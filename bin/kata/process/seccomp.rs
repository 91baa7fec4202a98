//! The system calls that a confined program may not make.
//!
//! A seccomp filter sees the number of each system call and its integer arguments. It cannot read
//! what a pointer points to, so it cannot look at a path or an address.

use std::collections::BTreeMap;
use std::env;

use anyhow::Result;
use libc::{c_int, c_long};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp};
use seccompiler::{SeccompCondition, SeccompFilter, SeccompRule};

/// A system call's number, and the rules for when to block it. With no rules it is always blocked.
type Blocked = (c_long, Vec<SeccompRule>);

/// On x86-64 each system call has a second number, which has this bit set.
const X32_BIT: c_long = 0x4000_0000;
/// The bits of a socket's type that are not flags.
const SOCKET_TYPE_BITS: c_int = 0xF;

/// Before Linux 6.2, Landlock lets a program truncate (empty) a file that it may not write. For
/// such a kernel, set `must_block_truncation`.
pub fn filters(must_block_truncation: bool) -> Result<Vec<BpfProgram>> {
    let mut blocked = sockets()?;
    let mut filters = Vec::new();
    if must_block_truncation {
        blocked.extend(truncation()?);
        // The filter cannot read the flags of `openat2`, because they are passed through a pointer.
        // So we say that this call does not exist. A program then uses `openat`, whose flags the
        // filter can read.
        filters.push(filter(vec![always(libc::SYS_openat2)], libc::ENOSYS)?);
    }
    filters.push(filter(blocked, libc::EACCES)?);
    Ok(filters)
}

fn sockets() -> Result<Vec<Blocked>> {
    // Rust and Node talk to their child processes through a connected pair of sockets, so pairs
    // are allowed. But a datagram socket can also send to any other socket, and Linux treats a
    // raw Unix socket as a datagram socket.
    let not_unix = condition(0, SeccompCmpOp::Ne, libc::AF_UNIX)?;
    let unsafe_pairs = vec![
        SeccompRule::new(vec![not_unix])?,
        has_bits(1, SOCKET_TYPE_BITS, libc::SOCK_DGRAM)?,
        has_bits(1, SOCKET_TYPE_BITS, libc::SOCK_RAW)?,
    ];
    Ok(vec![
        always(libc::SYS_socket),
        (libc::SYS_socketpair, unsafe_pairs),
        always(libc::SYS_connect),
        always(libc::SYS_bind),
        // io_uring can open sockets without the socket call, so block it too.
        always(libc::SYS_io_uring_setup),
    ])
}

/// The calls that can truncate a file without opening it for writing. Landlock already checks the
/// calls that open a file for writing.
fn truncation() -> Result<Vec<Blocked>> {
    // The access mode `O_ACCMODE` opens a file for neither reading nor writing.
    let truncates = |flags_argument: u8| -> Result<Vec<SeccompRule>> {
        let mask = libc::O_ACCMODE | libc::O_TRUNC;
        let rule = |mode: c_int| has_bits(flags_argument, mask, mode | libc::O_TRUNC);
        Ok(vec![rule(libc::O_RDONLY)?, rule(libc::O_ACCMODE)?])
    };
    Ok(vec![
        always(libc::SYS_truncate),
        (libc::SYS_openat, truncates(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, truncates(1)?),
    ])
}

fn always(call: c_long) -> Blocked {
    (call, Vec::new())
}

/// The rule `argument & mask == bits`. The arguments are numbered from 0.
fn has_bits(argument: u8, mask: c_int, bits: c_int) -> Result<SeccompRule> {
    let masked = condition(argument, SeccompCmpOp::MaskedEq(mask as u64), bits)?;
    Ok(SeccompRule::new(vec![masked])?)
}

fn condition(argument: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompCondition> {
    let (size, value) = (SeccompCmpArgLen::Dword, value as u64);
    Ok(SeccompCondition::new(argument, size, comparison, value)?)
}

/// A filter that makes the `blocked` calls fail with `error`, and allows all others.
fn filter(blocked: Vec<Blocked>, error: c_int) -> Result<BpfProgram> {
    let mut rules = BTreeMap::new();
    for (call, when) in blocked {
        rules.insert((call | X32_BIT) as _, when.clone());
        rules.insert(call as _, when);
    }
    let (allow, fail) = (SeccompAction::Allow, SeccompAction::Errno(error as u32));
    let machine = env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, allow, fail, machine)?.try_into()?)
}
