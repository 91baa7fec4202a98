//! Support for Canvas and Moodle, the web sites where students submit their work. Each site has its
//! own file here.

pub mod canvas;
pub mod gradebook;
pub mod moodle;
pub mod upload_info;
