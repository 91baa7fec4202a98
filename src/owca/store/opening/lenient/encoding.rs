//! Turns a file's bytes into text. It accepts the encodings that editors and spreadsheets write:
//! UTF-8, UTF-16 and Windows-1252.

use std::str;

/// Windows-1252 is an old encoding with one byte for each character. These are its characters for
/// the bytes 0x80 to 0x9F. Every other byte means the Unicode character with the same number.
const CP1252_CHARS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

pub fn decode(bytes: Vec<u8>) -> String {
    // A file may start with a "byte order mark": two or three bytes that tell its encoding. The
    // marks below mean UTF-16 (in its two byte orders) and UTF-8. The pattern `rest @ ..` gives the
    // name `rest` to all the bytes after the mark.
    match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => decode_utf_16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf_16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => decode_each_line(rest),
        _ => match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => decode_each_line(error.as_bytes()),
        },
    }
}

/// Decodes UTF-16, which stores text as 16-bit numbers of two bytes each. Some files have the low
/// byte first, and others the high byte. `join` makes a number from two bytes in the file's order.
fn decode_utf_16(bytes: &[u8], join: fn([u8; 2]) -> u16) -> String {
    let mut units = Vec::new();
    for pair in bytes.chunks(2) {
        units.push(match *pair {
            [first, second] => join([first, second]),
            _ => char::REPLACEMENT_CHARACTER as u16,
        });
    }
    String::from_utf16_lossy(&units)
}

/// Decodes each line as UTF-8 if possible, and otherwise as Windows-1252. One file can have both,
/// if a Windows program added lines to a UTF-8 file.
fn decode_each_line(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        match str::from_utf8(line) {
            Ok(line) => text += line,
            Err(_) => text.extend(line.iter().copied().map(decode_cp1252)),
        }
    }
    text
}

fn decode_cp1252(byte: u8) -> char {
    if byte < 0x80 {
        return char::from(byte);
    }
    let special = CP1252_CHARS.chars().nth(usize::from(byte - 0x80));
    special.unwrap_or(char::from(byte))
}
