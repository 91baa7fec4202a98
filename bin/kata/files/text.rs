//! Text, however an editor or a shell has saved it.

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// UTF-8 or UTF-16. Anything else is taken for Latin-1, which is close to what Windows writes.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8(unmarked(bytes))
        .unwrap_or_else(|error| error.as_bytes().iter().map(|b| char::from(*b)).collect())
}

/// Without UTF-16, a byte order mark, or the line ends of Windows and of old Macs.
pub fn plain(bytes: &[u8]) -> Vec<u8> {
    let bytes = unmarked(bytes);
    let has_lf = bytes.contains(&b'\n');
    let mut plain = Vec::with_capacity(bytes.len());
    for byte in bytes {
        if byte == b'\n' && plain.last() == Some(&b'\r') {
            plain.pop();
        }
        plain.push(if byte == b'\r' && !has_lf {
            b'\n'
        } else {
            byte
        });
    }
    plain
}

fn unmarked(bytes: &[u8]) -> Vec<u8> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf_16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf_16(rest, u16::from_be_bytes),
        // With no mark, UTF-16 shows by the zero beside each ASCII letter.
        [1..=127, 0, 1..=127, 0, ..] => from_utf_16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => from_utf_16(bytes, u16::from_be_bytes),
        _ => bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).into(),
    }
}

fn from_utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<u16> = bytes
        .chunks_exact(2)
        .map(|two| unit([two[0], two[1]]))
        .collect();
    String::from_utf16_lossy(&units).into_bytes()
}
