//! Checks every number that was copied from the specification against the JDK's own `jvmti.h`.

use std::path::PathBuf;
use std::{env, fs};

use super::{FUNCTIONS, SET_EVENT_NOTIFICATION_MODE};
use crate::jvm::{Capability, ErrorCode, Event};

fn header() -> String {
    let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from).unwrap_or_else(|| {
        let path = env::var_os("PATH").unwrap_or_default();
        let javac = env::split_paths(&path).find_map(|directory| directory.join("javac").canonicalize().ok());
        javac.expect("the tests need a JDK").ancestors().nth(2).expect("a JDK home").to_owned()
    });
    fs::read_to_string(home.join("include/jvmti.h")).expect("the JDK has jvmti.h")
}

/// The members of the C struct that ends with `end`, without comments.
fn members(header: &str, end: &str) -> Vec<String> {
    let before = header.split_once(end).expect(end).0;
    let body = before.rsplit_once('{').expect("a struct").1;
    let code: String = body.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after)).collect();
    code.split(';').map(|member| member.trim().to_owned()).collect()
}

/// How a parameter is passed, from its C or its Rust type.
fn passed_as(declaration: &str) -> &'static str {
    match declaration.split_whitespace().next() {
        _ if declaration.contains('*') => "pointer",
        Some("jobject" | "jthread" | "jclass") => "reference",
        Some("jlong" | "jlocation") => "long",
        Some("jint") => "int",
        Some("jfloat") => "float",
        Some("jdouble") => "double",
        Some("jmethodID") => "method",
        Some("jfieldID") => "field",
        _ => panic!("an unknown type in `{declaration}`"),
    }
}

#[test]
fn each_function_has_its_slot_and_parameters() {
    let table = members(&header(), "} jvmtiInterface_1;");
    assert!(table[SET_EVENT_NOTIFICATION_MODE - 1].contains("*SetEventNotificationMode)"));
    for (name, slot, parameters) in FUNCTIONS {
        let member = &table[slot - 1];
        let (_, list) = member.split_once(&format!("*{name})")).unwrap_or_else(|| panic!("{name} is not {member}"));
        let declared: Vec<_> = list.split(',').skip(1).map(passed_as).collect();
        assert_eq!(declared, parameters.iter().copied().map(passed_as).collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn each_capability_has_its_bit() {
    let bits = members(&header(), "} jvmtiCapabilities;");
    for &(name, capability) in Capability::NAMED {
        let declared = &bits[capability as usize];
        let newer_than_this_jdk = capability == Capability::VirtualThreads && declared.starts_with("unsigned int :");
        assert!(newer_than_this_jdk || *declared == format!("unsigned int {name} : 1"), "{name} is not {declared}");
    }
}

#[test]
fn each_event_has_its_number_and_callback() {
    let header = header();
    let callbacks = members(&header, "} jvmtiEventCallbacks;");
    for &(name, event) in Event::NAMED {
        assert!(header.contains(&format!("JVMTI_EVENT_{name} = {},", event as i32)), "{name}");
        let callback = callbacks[event.callback_index()].to_uppercase();
        assert!(callback.ends_with(&format!(" {}", name.replace('_', ""))), "{name} is not {callback}");
    }
}

#[test]
fn each_error_has_its_number() {
    let header = header();
    for (name, code) in ErrorCode::NAMED {
        assert!(header.contains(&format!("JVMTI_ERROR_{name} = {},", code.0)), "{name}");
    }
}
