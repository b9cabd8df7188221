//! What the parser accepts, and what it makes of it.

use std::time::Duration;

use super::{rule, utf16};
use crate::rule::*;
use crate::signature::{JavaType, Primitive};

fn value(text: &str) -> Expression {
    match rule(&format!("a.B.m = {text}")).action {
        Action::Return(value) => value,
        other => panic!("{text} is {other:?}"),
    }
}

fn condition(text: &str) -> Expression {
    rule(&format!("a.B.m = 1 when {text}")).clauses.when.unwrap()
}

fn path(dotted: &str) -> Vec<String> {
    dotted.split('.').map(str::to_owned).collect()
}

#[test]
fn every_spelling_of_a_target() {
    for (typed, meant) in [
        ("a.B#m", "a.B.m"),
        ("a.B::m", "a.B.m"),
        ("at.gv.B.m", "at.gv.B.m"),
        ("a/b/C.m:(I)V", "a.b.C.m(I)V"),
        ("a/B.m([La/C;)La/D;", "a.B.m([La/C;)La/D;"),
        ("a.B.m ( )", "a.B.m()"),
        ("a.B.m(int,String...)", "a.B.m(int, String[])"),
        ("a.B.m(final Map<K, ? extends List<int[]>> map, int id, long all[])", "a.B.m(Map, int, long[])"),
        ("\tat app//a.B.m(B.java:12)", "a.B.m"),
        ("at java.base/a.B.m(Native Method)", "a.B.m"),
        ("at my.loader/m@1.0-rc+2/a.B.m(Unknown Source)", "a.B.m"),
        ("app/a.B.m(B.kt)", "a.B.m"),
        ("java.base/a.B.m", "a.B.m"),
        ("at a.B.m(java.base@17.0.1/B.java:840)", "a.B.m"),
        ("at a.B.m(B.java:12) ~[app-1.0.jar:na]", "a.B.m"),
        ("at a.B.<init>(B.java:1)", "a.B.<init>"),
        ("a.B#<clinit>", "a.B.<clinit>"),
        ("a.B.lambda$main$0", "a.B.lambda$main$0"),
        ("a.B$1.$SWITCH_TABLE$a$B", "a.B$1.$SWITCH_TABLE$a$B"),
        ("a.Größe.大小", "a.Größe.大小"),
        ("a.B$$Lambda/0x000.run", "a.B$$Lambda.0x000.run"),
        ("at app//a.B$$Lambda$1/1234.run(Unknown Source)", "a.B$$Lambda$1.1234.run"),
        ("a.**", "a.**.*"),
    ] {
        assert_eq!(parse_target(typed).unwrap().to_string(), meant);
        assert_eq!(
            rule(&format!("{typed}=1 from {typed} exact")).to_string(),
            format!("{meant} = 1 from {meant} exact")
        );
    }
}

#[test]
fn a_semicolon_may_end_both_a_descriptor_and_the_rule() {
    for (typed, meant) in [("()V;", "()V"), ("()La/C;", "()La/C;"), ("()La/C;;", "()La/C;")] {
        assert_eq!(
            parse_rule(&format!("a.B.m = 1 from a.B.n{typed}")).unwrap().text,
            format!("a.B.m = 1 from a.B.n{meant}")
        );
    }
}

#[test]
fn the_text_is_kept_without_comment_and_semicolon() {
    for typed in [" a.B#m=\"# ;\" ", "a.B#m=\"# ;\" ; # why", "a.B#m=\"# ;\";# \"", "\u{a0}a.B#m=\"# ;\"\r\n"] {
        assert_eq!(parse_rule(typed).unwrap().text, "a.B#m=\"# ;\"");
    }
}

#[test]
fn literals() {
    let integer = |value, long| Literal::Integer { value, long };
    let decimal = |value, suffix| Literal::Decimal { value, suffix };
    for (typed, meant) in [
        ("0", integer(0, false)),
        ("+1_000", integer(1000, false)),
        ("0xFF", integer(255, false)),
        ("-0X1e", integer(-30, false)),
        ("0xFFFF_FFFFl", integer(0xffff_ffff, true)),
        ("0b101", integer(5, false)),
        ("-9223372036854775808L", integer(i64::MIN, true)),
        ("1e+3", decimal(1000.0, None)),
        (".5", decimal(0.5, None)),
        ("0e-999", decimal(0.0, None)),
        ("4.9e-324", decimal(f64::from_bits(1), None)),
        ("2D", decimal(2.0, Some(Primitive::Double))),
        ("0.1f", decimal(0.1_f32.into(), Some(Primitive::Float))),
        ("1.00000017881393432617187499f", decimal(1.000_000_1_f32.into(), Some(Primitive::Float))),
        ("-infinity", decimal(f64::NEG_INFINITY, None)),
        ("NULL", Literal::Null),
        ("True", Literal::Boolean(true)),
        (r"'\''", Literal::Char(39)),
        ("'é'", Literal::Char(0xe9)),
        (r#""\b\s\t\n\f\r\"\\“😀""#, Literal::Text(utf16("\x08 \t\n\x0c\r\"\\“😀"))),
        (r#""\0\1018\377\400""#, Literal::Text(utf16("\0A8\u{ff} 0"))),
        (r#""\ud83d\uu0041""#, Literal::Text(vec![0xd83d, 0x41])),
    ] {
        assert_eq!(value(typed), Expression::Literal(meant), "{typed}");
    }
    assert_eq!(value("-0.0").to_string(), "-0.0");
    assert_eq!(value("nan").to_string(), "NaN");
}

#[test]
fn a_name_that_looks_like_a_keyword_is_reachable() {
    for name in ["a.Mode.DEFAULT", "a.E.NEW", "NEW", "Default.X", "Void.TYPE", "a.Policy.CLASS", "a.THIS", "delay"] {
        assert_eq!(value(name), Expression::Path(path(name)));
        assert_eq!(value(&format!("{name} times 1")), Expression::Path(path(name)));
    }
    assert_eq!(value("DEFAULT"), Expression::Default);
    assert_eq!(value("THIS.Size"), Expression::Path(path("this.Size")));
    assert_eq!(value("ARG10"), Expression::Path(path("arg10")));
    assert_eq!(value("Arg"), Expression::Path(path("Arg")));
}

#[test]
fn expressions() {
    let call = |class: Option<&str>, arguments| Expression::Call {
        class: class.map(Into::into),
        method: "of".into(),
        arguments,
    };
    assert_eq!(value("a.B.of(of(), [],)"), call(Some("a.B"), vec![call(None, vec![]), Expression::List(vec![])]));
    assert_eq!(value("NEW a.List<>()"), Expression::New { class: "a.List".into(), arguments: vec![] });
    assert_eq!(value("a.B.class"), Expression::Class(JavaType::class("a.B")));
    assert_eq!(value("int[][].class"), Expression::Class("[[I".parse().unwrap()));
    assert_eq!(value("void.class"), Expression::Class(JavaType::Void));
}

#[test]
fn and_binds_tighter_than_or() {
    let holds = |name| Expression::Path(path(name));
    let both = Expression::All(vec![Expression::Not(holds("b").into()), holds("order")]);
    assert_eq!(condition("a||!b&&order"), Expression::Any(vec![holds("a"), both]));
    assert_eq!(condition("!s CONTAINS 'x'"), condition("(!(s contains 'x'))"));
    assert_eq!(condition("times<-1").to_string(), "times < -1");
}

#[test]
fn clauses_come_in_any_order() {
    let text = "a.B.m(int) EXACT for 5m delay 3ms chance 1 times 3 every 2 after 0 from c.D.* thread \"t*\" when(x)";
    let expected = Clauses {
        when: Some(condition("x")),
        thread: Some(Glob::new("t*")),
        from: Some(Target { class: "c.D".into(), method: "*".into(), parameters: Parameters::Any }),
        after: Some(0),
        every: Some(2),
        times: Some(3),
        chance: Some(1.0),
        delay: Some(Duration::from_millis(3)..=Duration::from_millis(3)),
        lifetime: Some(Duration::from_secs(300)),
        exact: true,
        ..Clauses::default()
    };
    assert_eq!(parse_target_and_clauses(text), Ok((parse_target("a.B.m(int)").unwrap(), expected)));
}

#[test]
fn durations() {
    for (typed, millis) in
        [("0s", 0), ("1_500MS", 1500), ("1.5s", 1500), (".25m", 15_000), ("1h1m", 3_660_000), ("2 s", 2000)]
    {
        assert_eq!(parse_duration(typed), Ok(Duration::from_millis(millis)), "{typed}");
    }
}

#[test]
fn nesting_stops_at_64_levels() {
    for (start, open, close) in [("", "[", "]"), ("", "f(", ")"), ("1 when ", "(", ")"), ("1 when ", "!", "")] {
        let nested = |depth| parse_rule(&format!("a.B.m = {start}{}x{}", open.repeat(depth), close.repeat(depth)));
        assert!(nested(64).is_ok());
        for depth in [65, 100_000] {
            assert!(nested(depth).unwrap_err().to_string().starts_with("a rule may nest at most 64"));
        }
    }
}

#[test]
fn the_deepest_negation_still_parses_once_printed() {
    let deepest = rule(&format!("a.B.m = 1 when {}x == 1", "!".repeat(64)));
    assert_eq!(rule(&deepest.to_string()), deepest);
}

#[test]
fn a_long_chain_is_flat() {
    let chain = condition(&vec!["x"; 100_000].join(" && "));
    assert!(matches!(chain, Expression::All(parts) if parts.len() == 100_000));
}
