//! Bytes to text, in the encodings that editors and spreadsheets write.

use std::str;

/// Windows-1252 differs from Unicode's first 256 characters only at these bytes, 0x80 to 0x9F.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

pub fn decode(bytes: Vec<u8>) -> String {
    // A byte order mark at the start names the encoding. `rest @ ..` is all the bytes after it.
    match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => line_by_line(rest),
        _ => match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => line_by_line(error.as_bytes()),
        },
    }
}

/// UTF-16 comes in pairs of bytes. `join` knows which of a pair is the high one.
fn utf_16(bytes: &[u8], join: fn([u8; 2]) -> u16) -> String {
    let mut units = Vec::new();
    for pair in bytes.chunks(2) {
        units.push(match *pair {
            [first, second] => join([first, second]),
            _ => char::REPLACEMENT_CHARACTER as u16,
        });
    }
    String::from_utf16_lossy(&units)
}

/// A program on Windows may have added its own lines to a UTF-8 file, so each line is decoded
/// separately.
fn line_by_line(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        match str::from_utf8(line) {
            Ok(line) => text += line,
            Err(_) => text.extend(line.iter().copied().map(windows_1252)),
        }
    }
    text
}

fn windows_1252(byte: u8) -> char {
    if byte < 0x80 {
        return char::from(byte);
    }
    let special = WINDOWS_1252.chars().nth(usize::from(byte - 0x80));
    special.unwrap_or(char::from(byte))
}
