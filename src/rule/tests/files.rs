//! Rule files as people save them.

use std::path::Path;

use crate::rule::*;
use crate::test_support::{assert_contains, file_holding};

/// The text of each rule, or each message with `FILE` for the path.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, Vec<String>> {
    let file = file_holding(bytes);
    let path = file.path().display().to_string();
    match read_rule_file(file.path()) {
        Ok(rules) => Ok(rules.into_iter().map(|rule| rule.text).collect()),
        Err(error) => Err(error.messages().iter().map(|message| message.replace(&path, "FILE")).collect()),
    }
}

fn places(messages: &[String]) -> Vec<&str> {
    messages.iter().filter_map(|message| message.split(": ").next()).collect()
}

#[test]
fn layout_makes_no_difference() {
    let text = "\u{feff}a.B.m = 1\r\n \t\u{a0}\n# an \"open quote\r\ta.B.m = 2;\ra.B.m = 3 # why\n\u{feff}a.B.m = 4";
    assert_eq!(read(text).unwrap(), ["a.B.m = 1", "a.B.m = 2", "a.B.m = 3", "a.B.m = 4"]);
    assert_eq!(read(""), Ok(Vec::new()));
}

#[test]
fn every_bad_line_is_reported_where_an_editor_shows_it() {
    let messages = read("\u{feff}a.B.m = = 7\r\n\r\na.B.m = 1\ra.B.m = \"éé\" tims 2\n").unwrap_err();
    assert_eq!(places(&messages), ["FILE:1:9", "FILE:4:14"]);
}

#[test]
fn the_list_of_bad_lines_is_capped() {
    let messages = read("?\n".repeat(1000)).unwrap_err();
    assert_eq!(messages.len(), 21);
    assert_contains(&messages[20], "FILE:21:1: more lines are wrong");
}

#[test]
fn another_encoding_is_named() {
    for bytes in [&b"\xff\xfea\0"[..], b"\xfe\xff\0a", b"a\0.\0", b"\0a\0."] {
        assert_eq!(read(bytes).unwrap_err(), ["FILE: the file looks like UTF-16; save it as UTF-8"]);
    }
    assert_contains(&read(b"#\r\na.B.m = \"caf\xe9\"").unwrap_err()[0], "FILE:2:13: the byte 0xE9");
}

#[test]
fn each_limit_can_be_reached_but_not_passed() {
    assert_eq!(read("#".repeat(8 << 20)), Ok(Vec::new()));
    assert_contains(&read("#".repeat((8 << 20) + 1)).unwrap_err()[0], "8 MiB");
    assert_eq!(read("a.B.m = 1\n".repeat(MAX_RULES)).unwrap().len(), MAX_RULES);
    assert_contains(&read("a.B.m = 1\n".repeat(MAX_RULES + 1)).unwrap_err()[0], "at most 100000 rules");
}

#[test]
fn an_endless_file_is_not_read_to_its_end() {
    assert_contains(&read_rule_file(Path::new("/dev/zero")).unwrap_err().to_string(), "8 MiB");
}

#[test]
fn a_directory_is_named_as_one() {
    let directory = tempfile::tempdir().unwrap();
    assert_contains(&read_rule_file(directory.path()).unwrap_err().to_string(), "a directory");
}
