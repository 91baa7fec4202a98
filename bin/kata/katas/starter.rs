//! The files that a learner starts from.
//!
//! A language's starter in `starters/` serves every kata, unless the kata has its own. In it,
//! `{{kata}}` is the kata's name. Lines between `{{if NAME}}` and `{{end}}` are for that kata only,
//! or with `world` for any kata that has a `starters/world.txt`. `{{world:BEFORE|AFTER}}` gives
//! each line of that file.

use std::path::Path;

use anyhow::Result;
use include_dir::{include_dir, Dir};

use crate::files::{self, listing, Content, Files};

static STARTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bin/kata/starters");

/// `own` is what the kata's folder holds.
pub fn files(kata: &str, own: &Files, language: &str) -> Result<Files> {
    let mut templates = files::inside(own, &Path::new("starters").join(language));
    if templates.is_empty() {
        templates = files::inside(&files::carried(&STARTERS), language.as_ref());
    }
    let world = own
        .get(Path::new("starters/world.txt"))
        .map(Content::text)
        .transpose()?;
    let mut starter = Files::new();
    for (mut path, template) in templates {
        // Cargo would leave a folder with a real `Cargo.toml` out of this package.
        if listing::extension(&path) == "txt" {
            path.set_extension("");
        }
        let text = fill(&template.text()?, kata, world.as_deref());
        starter.insert(path, Content::new(text));
    }
    Ok(starter)
}

fn fill(template: &str, kata: &str, world: Option<&str>) -> String {
    let (mut text, mut is_kept) = (String::new(), true);
    for line in template.replace("{{kata}}", kata).lines() {
        let (_, rest) = line.split_once("{{").unwrap_or_default();
        let (marker, _) = rest.rsplit_once("}}").unwrap_or_default();
        if let Some(name) = marker.strip_prefix("if ") {
            is_kept = name == kata || name == "world" && world.is_some();
        } else if marker == "end" {
            is_kept = true;
        } else if let Some(around) = marker.strip_prefix("world:") {
            let (before, after) = around.split_once('|').unwrap_or_default();
            let rows = world.unwrap_or_default().lines();
            text.extend(rows.map(|row| format!("{before}{row}{after}\n")));
        } else if is_kept {
            text += &format!("{line}\n");
        }
    }
    text
}
