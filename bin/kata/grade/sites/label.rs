//! What the name of a submitted file or folder tells us, such as the student's name and id.

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub student: String,
    /// The student's id in Canvas or Moodle. It is empty if the file name contains no id.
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
