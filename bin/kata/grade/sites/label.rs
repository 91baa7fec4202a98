//! The information in the name of one file or folder in a download, such as the student and the id.

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub student: String,
    /// The course site's id for the student. It is empty if the name has none.
    pub id: String,
    /// The name that the student gave the file.
    pub file: String,
    /// Canvas's id for the file. A later upload has a larger id.
    pub file_id: Option<u64>,
    pub is_late: bool,
}

pub fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
