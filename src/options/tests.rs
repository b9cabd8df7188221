use proptest::prelude::*;

use super::*;
use crate::test_support::{assert_contains, damaged, file_holding, seeded};

const EVERY_OPTION: &str =
    "engine=patch,strict,report=out-%p.json,log=debug,log-file=agent.log,seed=7,clock=+1d,unstick,help,session=runs";

fn parse(text: &str) -> Options {
    Options::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn rule_texts(options: &Options) -> Vec<&str> {
    options.rules.iter().map(|rule| rule.text.as_str()).collect()
}

#[test]
fn each_option_sets_its_field() {
    let expected = Options {
        rules: Vec::new(),
        engine: Some(EngineChoice::Patch),
        strict: true,
        strict_at_exit: false,
        reports: vec!["out-%p.json".into()],
        log: Some(LogLevel::Debug),
        log_file: Some("agent.log".into()),
        seed: Some(7),
        clock: "+1d".parse().ok(),
        control: true,
        unstick: true,
        help: true,
        sessions: vec!["runs".into()],
    };
    assert_eq!(parse(EVERY_OPTION), expected);
    assert_eq!(parse("control"), Options { control: true, ..Options::default() });
    assert_eq!(parse("seed=-1").seed, Some(u64::MAX));
}

#[test]
fn spaces_letter_case_and_empty_items_make_no_difference() {
    assert_eq!(parse(" , Strict , LOG = Info ,,"), parse("strict,log=info"));
    assert_eq!(parse(""), Options::default());
}

#[test]
fn commas_split_only_outside_quotes_and_brackets() {
    let rules = [r#"a.B.m="\",strict,[(""#, "a.B.m=','", "a.B.m='\"'", "a.B#m(Map<K, V>, int[]) = [f(1, 2), 3]"];
    let options = parse(&rules.join(","));
    assert_eq!(rule_texts(&options), rules);
    assert!(!options.strict);
}

#[test]
fn an_unpaired_quote_in_a_path_or_a_comment_swallows_nothing() {
    let options = parse("report=ann's (1.json,a.B.m = 1 # don't,strict");
    assert_eq!(options.reports, [PathBuf::from("ann's (1.json")]);
    assert_eq!(rule_texts(&options), ["a.B.m = 1"]);
    assert!(options.strict);
}

#[test]
fn a_quoted_path_holds_commas() {
    let options = parse(r#"report="a,"b"\c.json",strict"#);
    assert_eq!(options.reports, [PathBuf::from(r#"a,"b"\c.json"#)]);
    assert!(options.strict);
}

#[test]
fn files_and_inline_rules_keep_their_order() {
    let file = file_holding("a.B.m = 2\na.B.m = 3");
    let options = parse(&format!("a.B.m = 1,rules=\"{}\",a.B.m = 4", file.path().display()));
    assert_eq!(rule_texts(&options), ["a.B.m = 1", "a.B.m = 2", "a.B.m = 3", "a.B.m = 4"]);
}

#[test]
fn the_limit_on_rules_covers_all_items_together() {
    let file = file_holding("a.B.m = 1\n".repeat(MAX_RULES));
    let error = Options::parse(&format!("rules=\"{}\",a.B.m = 2", file.path().display()));
    assert!(matches!(error, Err(OptionsError::TooManyRules)));
}

#[test]
fn a_mistake_is_named() {
    for (text, fragment) in [
        ("stirct", "`stirct`; did you mean `strict`? (the options are rules, engine,"),
        ("reprot=out.json", "did you mean `report`?"),
        ("logfile=x", "did you mean `log-file`?"),
        ("verbose", "unknown option `verbose` (the"),
        ("engine=fast", "auto, force or patch, found `fast`"),
        ("log=loud", "info or debug, found `loud`"),
        ("seed=many", "`seed` takes a whole number"),
        ("strict=false", "`strict` takes no value"),
        ("unstick=no", "`unstick` takes no value"),
        ("report", "`report` needs a value"),
        ("rules=,strict", "`rules` needs a value"),
        ("report=\"a,strict", "opens a double quote"),
        ("rules=absent.txt", "absent.txt: cannot read the rule file: "),
        ("strict,a.B.m = 7 tims 2,help", "\n    a.B.m = 7 tims 2\n              ^"),
    ] {
        assert_contains(&Options::parse(text).unwrap_err().messages().concat(), fragment);
    }
}

#[test]
fn merging_is_the_same_as_giving_one_list_but_keeps_each_report() {
    let (full, other) =
        (format!("a.B.m=1,{EVERY_OPTION}"), "a.B.m=2,engine=force,report=r,log=off,log-file=l,seed=1,session=s");
    for (first, later) in [(full.as_str(), other), (other, &full), (&full, "")] {
        let mut merged = parse(first);
        merged.merge(parse(later));
        let reports = [parse(first).reports, parse(later).reports].concat();
        assert_eq!(merged, Options { reports, ..parse(&format!("{first},{later}")) });
    }
}

#[test]
fn the_help_has_a_row_for_each_option() {
    for name in NAMES {
        assert!(HELP.lines().any(|line| line.trim_start().split(['=', ' ']).next() == Some(name)), "{name}");
    }
}

#[test]
fn an_engine_prints_as_it_is_typed() {
    for name in ["auto", "force", "patch"] {
        assert_eq!(name.parse::<EngineChoice>().unwrap().to_string(), name);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damaged_options_cause_no_panic(text in damaged(
        Just(r#"report="a,b",a.B.m(int, long) = ["\"", ','] # c,log=info,strict"#.to_owned()),
        &["", ",", "=", "\"", "'", "\\", "(", "]", " #", "é"],
    )) {
        drop(Options::parse(&text));
    }
}
