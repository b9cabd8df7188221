//! How operators group, and where an expression ends.

use super::rule;
use crate::rule::*;

/// The two texts must give one tree.
#[track_caller]
fn assert_means(start: &str, cases: &[(&str, &str)]) {
    for (typed, meant) in cases {
        assert_eq!(rule(&format!("{start}{typed}")), rule(&format!("{start}{meant}")), "{typed}");
    }
}

#[test]
fn operators_group_as_in_java() {
    assert_means(
        "a.B.m = ",
        &[
            (
                "a || b && c | d ^ e & f == g < h << i + j * -k",
                "a || (b && (c | (d ^ (e & (f == (g < (h << (i + (j * (-k))))))))))",
            ),
            ("a - b - c / d % e", "(a - b) - ((c / d) % e)"),
            ("a -1", "a - (1)"),
            ("0x1e+2", "30 + 2"),
            ("a >>> b >> c", "(a >>> b) >> c"),
            ("a ? b : c ? d : e", "a ? b : (c ? d : e)"),
            ("(int) a.b()[0] + 1", "((int) ((a.b())[0])) + 1"),
            ("(int) -a", "(int) (-a)"),
            ("(A) -a", "A - a"),
            ("(a < b) == (c > d)", "a < b == c > d"),
            ("a instanceof B<?>[] == c", "(a instanceof B<java.lang.Object>[]) == c"),
            ("a.B\n  .of()\n  .<C>get()", "a.B.of().get()"),
            ("B.class.getName()", "(B.class).getName()"),
            ("!a & b", "(!a) & b"),
            ("!a > 1 && !!b instanceof C", "!(a > 1) && !!(b instanceof C)"),
        ],
    );
}

#[test]
fn a_parameter_may_be_called_as_a_clause_is() {
    for name in ["in", "on", "at", "result", "times", "from"] {
        for form in ["~", "~ + 1", "~[0]", "~ ? 1 : 2", "~ instanceof C", "~.size()", "(Reader) ~", "(Reader) ~.get()"]
        {
            let (bare, enclosed) = (form.replace('~', name), form.replace('~', &format!("({name})")));
            for frame in ["~", "~ times 1", "1 when ~", "1 when ~ == 1 exact", "1 do ~ in a.B"] {
                let parsed = |value: &str| rule(&format!("a.B.m = {}", frame.replace('~', value)));
                if !form.contains("~.") {
                    assert_eq!(parsed(&bare), parsed(&enclosed), "{bare} in {frame}");
                }
                assert_eq!(rule(&parsed(&bare).to_string()), parsed(&bare));
            }
        }
    }
}

#[test]
fn a_parameter_may_be_called_outermost() {
    let all = "a.B.m = outermost + 1 when outermost outermost";
    assert_eq!(rule(all).to_string(), all);
}

#[test]
fn a_parameter_may_be_called_timeout() {
    for value in ["timeout", "timeout - 1", "(Long) timeout", "(a.b.c) timeout", "timeout.toMillis()", "timeout[0]"] {
        for clauses in ["", " when timeout", " when timeout == 1 timeout 2s", " on throw timeout", " in timeout"] {
            let all = format!("a.B.m = {value}{clauses}");
            assert_eq!(rule(&all).to_string(), all);
        }
    }
}

#[test]
fn a_name_in_parentheses_before_a_clause_is_no_cast() {
    for clause in [
        "exact",
        "times 1",
        "from **.B.m",
        "from *Test.m",
        "from at a.B.m(B.java:1)",
        "outermost",
        "timeout 1s",
        "do -a",
        "in a.B",
        "contains 1",
        "thread \"a\"",
        "do f()",
    ] {
        for name in ["open", "a.B.OPEN", "Open"] {
            assert_means("a.B.m = 1 when ", &[(&format!("({name}) {clause}"), &format!("{name} {clause}"))]);
        }
    }
}

#[test]
fn in_a_condition_default_and_new_are_names() {
    for name in ["DEFAULT", "default", "NEW", "new"] {
        let path = || Box::new(Expression::Path(vec![name.to_owned()]));
        let condition = rule(&format!("a.B.m = 1 when {name} == {name} exact")).clauses.when;
        assert_eq!(condition, Some(Expression::Compare(path(), Comparison::Equal, path())));
    }
}

#[test]
fn statements() {
    assert_means("a.B.m = proceed do ", &[("a++", "a += 1"), ("--a.b[0]", "a.b[0] -= 1"), ("a=-1", "a = (-1)")]);
    let all = "a.B.m = continue do a >>>= 1 do b = c == d do e == f do g()";
    assert_eq!(rule(all).to_string(), all);
    assert_eq!(rule(all).clauses.statements.len(), 4);
}

#[test]
fn the_clauses_that_say_where() {
    let clauses = |text| rule(&format!("a.B.m = continue {text}")).clauses;
    assert_eq!(clauses("on throw times 1").moment, Moment::Throw(None));
    assert_eq!(clauses("on throw a.E times 1").moment, Moment::Throw(Some("a.E".to_owned())));
    assert_eq!(clauses("at line 12").moment, Moment::Line(12));
    assert_eq!(clauses("in Main on return").caller, Some(Caller::Class("Main".to_owned())));
    assert_eq!(clauses("chance 12.5%").chance, Some(0.125));
    assert_eq!(clauses("delay 1s..1d").delay.unwrap().end().as_secs(), 86_400);
    assert_eq!(rule("a.B.m = CONTINUE").action, Action::Return(Expression::Path(vec!["CONTINUE".to_owned()])));
}

#[test]
fn a_chain_stops_at_200_links() {
    for link in [" + a", ".b()", "[0]", " ? a : a", " == a", " instanceof A"] {
        let chain = |links| parse_rule(&format!("a.B.m = a{}", link.repeat(links)));
        let longest = chain(200).unwrap().rule;
        assert_eq!(rule(&longest.to_string()), longest);
        assert!(longest.height() >= 200);
        for links in [201, 1_000_000] {
            assert!(chain(links).unwrap_err().to_string().starts_with("an expression may chain at most 200"));
        }
    }
}

#[test]
fn nothing_else_nests_without_limit() {
    let long_sum = format!("{})", " + a".repeat(150));
    for (open, close) in
        [("- ", ""), ("(A) ", ""), ("{a: ", "}"), ("a[", "]"), ("(A<", ""), ("a || a | a + a * (", ")")]
    {
        assert!(parse_rule(&format!("a.B.m = {}a{}", open.repeat(100_000), close.repeat(100_000))).is_err());
    }
    assert!(parse_rule(&format!("a.B.m = {}a{}", "(".repeat(60), long_sum.repeat(60))).is_err());
}
