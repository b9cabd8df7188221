//! Matching targets and globs, and finding the nearest name.

use proptest::prelude::*;

use super::utf16;
use crate::rule::*;
use crate::test_support::seeded;

fn target(text: &str) -> Target {
    parse_target(text).unwrap()
}

#[test]
fn classes() {
    for (pattern, matched, unmatched) in [
        ("a.B", &["a.B", "a$B"][..], &["a.Bc", "a.B$C", "x.a.B", "a", ""][..]),
        ("a.B$C", &["a.B$C"], &["a.B.C"]),
        ("a.*", &["a.B", "a.B$C"], &["a.b.C", "ab.C"]),
        ("a.*Service", &["a.Service", "a.ÜService"], &["a.b.Service", "a.Services"]),
        ("a.**", &["a.B", "a.b.c.D"], &["ab.C", "a"]),
        ("a.**.C", &["a.C", "a.b.b.C", "a.B$C"], &["a.bC"]),
        ("**.C", &["C", "a.b.C"], &["aC"]),
        ("a**.C", &["a.C", "ab.c.C"], &["aC"]),
        ("*.*b", &["x$y.b"], &["x.y.b"]),
        ("a.B$$Lambda/0x01", &["a.B$$Lambda/0x01", "a.B$$Lambda.0x01"], &["a.B$$Lambda/0x02"]),
    ] {
        let target = target(&format!("{pattern}.m"));
        matched.iter().for_each(|name| assert!(target.matches_class(name), "{pattern} misses {name}"));
        unmatched.iter().for_each(|name| assert!(!target.matches_class(name), "{pattern} matches {name}"));
    }
}

#[test]
fn methods() {
    assert!(target("a.B.is*").matches_name("isOpen") && !target("a.B.is*").matches_name("this"));
    assert!(target("a.B.is").matches_name("is") && !target("a.B.is").matches_name("isOpen"));
    let wildcards = |text| (target(text).is_wildcard(), target(text).class_is_wildcard());
    assert_eq!(["a.B.m", "a.B.*", "a.*.m"].map(wildcards), [(false, false), (true, false), (true, true)]);
}

#[test]
fn overloads() {
    let descriptor = "(I[Ljava/util/Map$Entry;)V".parse().unwrap();
    let matches = |parameters: &str| target(&format!("a.B.m{parameters}")).matches_descriptor(&descriptor);
    for entry in ["Entry", "Map.Entry", "Map$Entry", "java.util.Map.Entry"] {
        assert!(matches(&format!("(int, {entry}[])")), "{entry}");
    }
    assert!(matches("") && matches("(I[Ljava/util/Map$Entry;)V"));
    for other in ["(int)", "(int, Entry)", "(long, Entry[])", "(int, ntry[])", "(I[Ljava/util/Map$Entry;)I"] {
        assert!(!matches(other), "{other}");
    }
}

#[test]
fn a_dotted_name_may_be_nested_at_any_dot() {
    assert_eq!(binary_name_candidates("a.B.C"), ["a.B.C", "a.B$C", "a$B$C"]);
    assert_eq!(class_key("a.B$C"), "a.B.C");
}

#[test]
fn many_stars_do_not_take_exponential_time() {
    let (pattern, text) = ("*a".repeat(50) + "b*", "a".repeat(500));
    assert!(!Glob::new(&pattern).matches(&utf16(&text)));
    assert!(!target(&format!("{pattern}.m")).matches_class(&text));
}

#[test]
fn the_nearest_name_is_a_plausible_one() {
    let classes = ["com.acme.Greeter", "com.acme.Cart", "com.acme.Map$Entry", "org.other.Greter", "java.util.List"];
    for (typed, meant) in [
        ("com.acme.Greter", Some("com.acme.Greeter")),
        ("com.amce.Cart", Some("com.acme.Cart")),
        ("com.acme.CART", Some("com.acme.Cart")),
        ("com.acme.Map.Entyr", Some("com.acme.Map$Entry")),
        ("java.lang.List", Some("java.util.List")),
        ("List", Some("java.util.List")),
        ("com.acme.Card2x", None),
        ("com.acme.Dog", None),
    ] {
        assert_eq!(nearest(typed, classes), meant, "{typed}");
    }
    assert_eq!(nearest("usr", ["id", "user"]), Some("user"));
    assert_eq!(nearest("x", ["y"]), None);
}

/// The definition of a glob, by trying every split.
fn glob_by_search(pattern: &[char], text: &[char]) -> bool {
    match pattern {
        [] => text.is_empty(),
        ['*', rest @ ..] => (0..=text.len()).any(|taken| glob_by_search(rest, &text[taken..])),
        [first, rest @ ..] => {
            text.first().is_some_and(|next| [*next, '?'].contains(first)) && glob_by_search(rest, &text[1..])
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_glob_agrees_with_its_definition(pattern in "[a😀*?]{0,5}", text in "[a😀*]{0,5}") {
        let characters = |text: &str| text.chars().collect::<Vec<_>>();
        let expected = glob_by_search(&characters(&pattern), &characters(&text));
        prop_assert_eq!(Glob::new(&pattern).matches(&utf16(&text)), expected);
    }

    #[test]
    fn within_one_name_a_target_is_a_glob(pattern in "[aé*]{1,6}", name in "([aé$]{0,5}[aé])?") {
        let target = target(&format!("{pattern}.m"));
        prop_assert_eq!(target.matches_class(&name), Glob::new(&pattern).matches(&utf16(&name)));
    }
}
