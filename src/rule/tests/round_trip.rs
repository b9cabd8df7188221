//! Whatever parses can be printed, and parses back to the same tree.

use std::time::Duration;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::rule;
use crate::rule::*;
use crate::signature::{JavaType, MethodDescriptor, Primitive};
use crate::test_support::{damaged, seeded};

const SAMPLES: &[&str] = &[
    "a.B.m = x",
    "a.B#m(final List<T> x, int...) = new a.C(NEW, [1, 'c']) exact",
    "at m@1/a.B$$L/0x1.m(B.java:1) ~[j] = throw f(\"\\u0041\\7\") from a/B.n:(La;)V;",
    "a.**.* = int[].class when !(x.y<=-1e3f) || s matches \"*\" && b # c",
    "a.B.m() = 0x1L after 1 chance .5 delay 1.5s thread \"t\"",
    "a.B.m = times when x from a.B.n(a.b c) for 1h",
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", " ", "\n", ".", "...", ",", ";", ":", "::", "#", " #", "/", "@", "*", "**", "$", "-", "+", "_", "=", "==", "!",
    "<", ">", "(", ")", " (", "()", "[", "]", "[]", "\"", "'", "\\", "\\u", "&&", "||", "0", "1", "e", "f", "L", "V",
    "é", "😀", "“", "\u{a0}", "at ", "<init>", ".java", ".class", "final ", " new ", " NEW ", " void ", " throw ",
    " null ", " NaN ", " default ", " return ", " this", " when ", " from ", " times ", " exact ", " contains ",
];

fn dotted_name() -> impl Strategy<Value = String> {
    "([a-cé]{1,2}\\.){0,2}[A-C$_][0-9]?"
}

fn path() -> impl Strategy<Value = Vec<String>> {
    dotted_name().prop_map(|name| name.split('.').map(str::to_owned).collect())
}

fn java_type() -> impl Strategy<Value = JavaType> {
    prop_oneof![select(&Primitive::ALL[..]).prop_map(JavaType::Primitive), dotted_name().prop_map(JavaType::Class)]
        .prop_recursive(2, 2, 1, |element| element.prop_map(JavaType::array_of))
}

fn target() -> impl Strategy<Value = Target> {
    let descriptor = (vec(java_type(), 0..3), java_type())
        .prop_map(|(parameters, returns)| MethodDescriptor { parameters, returns });
    let parameters = prop_oneof![
        Just(Parameters::Any),
        vec(java_type(), 0..3).prop_map(Parameters::Listed),
        descriptor.prop_map(Parameters::Descriptor)
    ];
    ("([a*]{1,2}\\.){0,2}[B$*]{1,2}", "m[$0*]{0,2}|<init>", parameters).prop_map(|(class, method, parameters)| Target {
        class,
        method,
        parameters,
    })
}

fn units() -> impl Strategy<Value = Vec<u16>> {
    vec(prop_oneof![0..128_u16, any::<u16>(), 0xdbfe..0xdc02_u16], 0..5)
}

fn literal() -> impl Strategy<Value = Literal> {
    let finite = |value: &f64| value.is_finite();
    prop_oneof![
        Just(Literal::Null),
        any::<bool>().prop_map(Literal::Boolean),
        any::<(i64, bool)>().prop_map(|(value, long)| Literal::Integer { value, long }),
        prop::num::f64::ANY.prop_map(|value| Literal::Decimal { value, suffix: None }),
        (
            any::<f32>().prop_map(f64::from).prop_filter("finite", finite),
            select(&[Primitive::Float, Primitive::Double])
        )
            .prop_map(|(value, suffix)| Literal::Decimal { value, suffix: Some(suffix) }),
        any::<u16>().prop_map(Literal::Char),
        units().prop_map(Literal::Text),
    ]
}

fn expression() -> impl Strategy<Value = Expression> {
    let leaf = prop_oneof![
        4 => literal().prop_map(Expression::Literal),
        1 => Just(Expression::Default),
        1 => path().prop_map(Expression::Path),
        1 => java_type().prop_map(Expression::Class),
    ];
    leaf.prop_recursive(3, 8, 3, |inner| {
        let several = vec(inner, 0..3);
        prop_oneof![
            (dotted_name(), several.clone()).prop_map(|(class, arguments)| Expression::New { class, arguments }),
            (option::of(dotted_name()), "of|empty", several.clone())
                .prop_map(|(class, method, arguments)| Expression::Call { class, method, arguments }),
            several.prop_map(Expression::List),
        ]
    })
}

fn condition() -> impl Strategy<Value = Expression> {
    use Comparison::*;
    let operand = || prop_oneof![literal().prop_map(Expression::Literal), path().prop_map(Expression::Path)];
    let leaf = prop_oneof![
        (operand(), select(&[Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual]), operand())
            .prop_map(|(left, comparison, right)| Expression::Compare(left.into(), comparison, right.into())),
        (operand(), operand()).prop_map(|(whole, part)| Expression::Contains(whole.into(), part.into())),
        (operand(), units()).prop_map(|(text, glob)| Expression::Matches(text.into(), Glob(glob))),
        operand(),
    ];
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 2..4).prop_map(Expression::Any),
            vec(inner.clone(), 2..4).prop_map(Expression::All),
            inner.prop_map(|negated| Expression::Not(negated.into())),
        ]
    })
}

fn duration() -> impl Strategy<Value = Duration> {
    prop_oneof![any::<u64>().prop_map(Duration::from_nanos), (0..8000_u64).prop_map(Duration::from_secs)]
}

prop_compose! {
    fn clauses()(
        when in option::of(condition()),
        thread in option::of(units().prop_map(Glob)),
        from in option::of(target()),
        after in option::of(0..1000_u64),
        every in option::of(1..1000_u64),
        times in option::of(1..1000_u64),
        chance in option::of(0.0..=1.0),
        delay in option::of(duration()),
        lifetime in option::of(duration()),
        exact in any::<bool>(),
    ) -> Clauses {
        let delay = delay.map(|delay| delay..=delay);
Clauses { when, thread, from, after, every, times, chance, delay, lifetime, exact, ..Clauses::default() }
    }
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let action = prop_oneof![
        1 => select(&[Action::Void, Action::Proceed]),
        3 => expression().prop_map(Action::Return),
        1 => expression().prop_map(Action::Throw),
    ];
    (target(), action, clauses()).prop_map(|(target, action, clauses)| Rule {
        target,
        action,
        clauses,
        capitalised: Vec::new(),
    })
}

/// By `Debug`, under which NaN equals itself and the two zeros differ.
#[track_caller]
fn assert_parses_to(text: &str, expected: &Rule) {
    assert_eq!(format!("{:?}", rule(text)), format!("{expected:?}"), "{text}");
}

#[test]
fn the_samples_are_valid_before_they_are_damaged() {
    for sample in SAMPLES {
        assert_parses_to(&rule(sample).to_string(), &rule(sample));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_printed_rule_parses_back(rule in any_rule()) {
        assert_parses_to(&rule.to_string(), &rule);
    }

    #[test]
    fn a_damaged_rule_is_refused_in_three_lines_or_parses_back(
        text in damaged(select(SAMPLES).prop_map(str::to_owned), FRAGMENTS)
    ) {
        match parse_rule(&text) {
            Ok(parsed) => {
                assert_parses_to(&parsed.text, &parsed.rule);
                assert_parses_to(&parsed.rule.to_string(), &parsed.rule);
            }
            Err(error) => prop_assert_eq!(error.to_string().matches(char::is_control).collect::<String>(), "\n\n"),
        }
    }
}
