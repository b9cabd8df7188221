//! What the parser refuses, and what it says.

use crate::rule::*;
use crate::test_support::assert_contains;

/// In each rule, `§` marks where the caret belongs.
#[track_caller]
fn assert_refused(start: &str, cases: &[(&str, &str)]) {
    for (marked, cause) in cases {
        let marked = format!("{start}{marked}");
        let error = parse_rule(&marked.replace('§', "")).expect_err(&marked);
        let message = error.to_string();
        assert_contains(message.lines().next().unwrap(), cause);
        assert_eq!(Some(error.column() - 1), marked.chars().position(|each| each == '§'), "{message}");
    }
}

#[test]
fn mistakes_in_the_target() {
    assert_refused(
        "",
        &[
            ("§", "expected a target"),
            ("§enabled = 1", "both a class and a method"),
            ("a.§.m = 1", "found `.`"),
            ("a.B.m§", "expected `=` and an action"),
            ("a.B.m §false", "found `false`"),
            ("a.B.m(int §= 1", "`,` or `)`"),
            ("a.B.m(int,§) = 1", "a parameter type"),
            ("a.B.m(§void) = 1", "`()`"),
            ("a.B.m(List<String§) = 1", "`>`"),
            ("a.B.m§(ILa/B;) = 1", "not a method descriptor"),
            ("a.B.m§(Q)V = 1", "`(Q)V`"),
            (&format!("a.B.m(int{}§) = 1", "[]".repeat(256)), "255 dimensions"),
        ],
    );
}

#[test]
fn a_target_that_would_print_as_another_is_refused() {
    assert_refused(
        "a.B.m",
        &[
            (":§(La);)V = 1", "not a method descriptor"),
            (":§(L(;)V = 1", "not a method descriptor"),
            ("(§a.java c) = 1", "a source file"),
        ],
    );
}

#[test]
fn mistakes_in_the_action() {
    assert_refused(
        "a.B.m =",
        &[
            ("§ # later", "action is missing"),
            (" §times 2", "action is missing"),
            (" §when arg0 == 1", "action is missing"),
            (" §= 7", "found `=`"),
            (" §return 7", "without `return`"),
            (" throw§", "an exception"),
            (" new a.B§", "constructor's arguments"),
            (" new int§[0]", "`[1, 2]`"),
            (" §{1}", "`[1, 2]`"),
            (" {a: 1 §b: 2}", "`,` or `}`"),
            (" {\"a\" §1}", "`:` and a value"),
            (" a.B.c().§(d)", "a name after `.`"),
            (" a[1§, 2]", "`]` after the index"),
            (" a ? 1§", "`:`"),
            (" a +§", "a value after the operator"),
            (" a instanceof §1", "a class after `instanceof`"),
            (" a instanceof B §b", "cannot declare"),
            (" a§++", "only a `do` clause can assign"),
            (" §--a", "only a `do` clause can assign"),
            (" a §+= 1", "only a `do` clause can assign"),
            (" a.map(b §-> b)", "lambda"),
            (" a.map(B§::c)", "method reference"),
            (" [1 §2]", "`,` or `]`"),
            (" 1§# why", "needs a space"),
            (" 1; §a.B.n = 2", "after `;`"),
        ],
    );
}

#[test]
fn mistakes_in_a_literal() {
    assert_refused(
        "a.B.m = ",
        &[
            ("§010", "octal"),
            ("§9223372036854775808", "range of long"),
            ("§0xFFFFFFFFFFFFFFFF", "range of long"),
            ("§1e999", "too large for a double"),
            ("§1e39f", "too large for a float"),
            ("§1e-999", "round to 0"),
            ("§1e-46f", "round to 0"),
            ("§1_", "not a number"),
            ("§1._5", "not a number"),
            ("§0x", "not a number"),
            ("§1.5L", "not a number"),
            ("§1.2.3", "not a number"),
            ("§\u{2212}1", "U+2212"),
            ("§“text”", "typographic"),
            ("\"text§”", "typographic"),
            ("§\"text", "no closing \""),
            ("§\"text\\", "no closing \""),
            ("§'ab'", "double quotes"),
            ("§'😀'", "one UTF-16 character"),
            ("\"C:§\\data\"", "unknown escape `\\d`"),
            ("\"C:§\\users\"", "four hex digits"),
            ("\"§\\u+123\"", "four hex digits"),
        ],
    );
}

#[test]
fn mistakes_in_a_clause() {
    assert_refused(
        "a.B.m = 1 ",
        &[
            ("§tims 2", "`tims`; did you mean `times`?"),
            ("§unless x", "`unless` (the clauses are when, thread"),
            ("times 1 §TIMES 2", "`times` is given twice"),
            ("times §0", "at least 1, found `0`"),
            ("every §0", "at least 1"),
            ("after §-1", "at least 0, found `-1`"),
            ("times §1.5", "whole number"),
            ("chance §1.5", "from 0 to 1"),
            ("chance §NaN", "from 0 to 1"),
            ("chance §101%", "found `101%`"),
            ("times -§x", "after the sign"),
            ("on §exit", "`return` or `throw`"),
            ("at §12", "`line`"),
            ("at line §0", "from 1 to 65535"),
            ("at line 1 §on return", "cannot be combined"),
            ("delay §2s..1s", "shorter delay comes first"),
            ("do§", "after `do`"),
            ("do a = b §= 1", "write `==`"),
            ("do f(a §= 1)", "write `==`"),
            ("delay 300§", "needs a unit"),
            ("delay 300§ times 1", "needs a unit"),
            ("for 5§min", "unknown unit `min`"),
            ("for §-5s", "a duration"),
            ("for §9999999h", "too long"),
            ("thread §main", "double quotes"),
            ("when a §= 1", "write `==`"),
            ("when a §=== 1", "write `==`"),
            ("when (a) §OR b", "write `||`"),
            ("when (a§", "`)`"),
            ("when a ==§", "found the end of the line"),
        ],
    );
}

#[test]
fn a_value_is_refused_where_it_is_given_separately() {
    assert_contains(&parse_target_and_clauses("a.B.m = 1").unwrap_err().to_string(), "given separately");
}

fn excerpt_and_caret(text: &str) -> Vec<String> {
    parse_rule(text).unwrap_err().to_string().lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn the_caret_counts_characters_and_nothing_raw_is_echoed() {
    assert_eq!(excerpt_and_caret("a.B.m\t= \"é\x1b\" @"), ["    a.B.m = \"é\u{fffd}\" @", "                 ^"]);
}

#[test]
fn only_the_line_at_fault_is_shown() {
    assert_eq!(excerpt_and_caret("a.B.m = 1\n @\nexact"), ["     @", "     ^"]);
}

#[test]
fn a_long_line_is_clipped_round_the_column() {
    let lines = excerpt_and_caret(&format!("a.B.m = \"{0}\" @{0}", "x".repeat(10_000)));
    assert!(lines[0].len() < 300 && lines[0].starts_with("    ...x") && lines[0].ends_with("x..."));
    assert_eq!(lines[0].find('@'), lines[1].find('^'));
}

#[test]
fn a_caret_finds_a_part_of_an_expression() {
    let Action::Return(whole) = super::rule("a.B.m = (a.b.of(0x10) + 1)  *  c").action else { panic!("no value") };
    let Expression::Binary(sum, _, last) = &whole else { panic!("no product") };
    let Expression::Binary(call, ..) = &**sum else { panic!("no sum") };
    let Expression::Call { class: Some(class), .. } = &**call else { panic!("no call") };
    for (place, indent) in [(Place::name(&class[2..]), 3), (Place::operator(sum), 12), (Place::start(last), 19)] {
        assert_eq!(whole.caret(place).to_string(), format!("\n    (a.b.of(16) + 1) * c\n    {:indent$}^", ""));
    }
}

#[test]
fn only_a_caret_keeps_its_lines_in_the_log() {
    assert_eq!(escaped_but_for_caret("a\nb\n    x\x1b\n     ^"), "a\\nb\n    x\\u{1b}\n     ^");
    assert_eq!(escaped_but_for_caret("a\n    b\n    c"), "a\\n    b\\n    c");
}
