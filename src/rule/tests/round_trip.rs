//! Whatever parses can be printed, and parses back to the same tree.

use std::time::Duration;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::rule;
use crate::rule::*;
use crate::signature::{GenericType, JavaType, MethodDescriptor, Primitive};
use crate::test_support::{damaged, seeded};

const SAMPLES: &[&str] = &[
    "a.B.m = x",
    "a.B#m(final List<T> x, int...) = new a.C(NEW, [1, 'c']) exact",
    "at m@1/a.B$$L/0x1.m(B.java:1) ~[j] = throw f(\"\\u0041\\7\") from a/B.n:(La;)V;",
    "a.**.* = int[].class when !(x.y<=-1e3f) || s matches \"*\" && b # c",
    "a.B.m() = 0x1L after 1 chance .5 delay 1.5s thread \"t\"",
    "a.B.m = times when x from a.B.n(a.b c) for 1h",
    "a.B.m = (a.C<? super D>[]) x.y(1)[i - 1].z + -(int) ~j >>> 2 on return in a.** chance 10% outermost",
    "a.B.m = x ? {a: [1.50, 1e3, -9223372036854775809], \"b\": {}, (c): null} : (Bo) in on throw a.E",
    "a.B.m = continue do x.y += 1 do f((C) z) do --i at line 7 delay 1ms..2s when !a > b % 2 ^ c",
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", " ", "\n", ".", "...", ",", ";", ":", "::", "#", " #", "/", "@", "*", "**", "$", "-", "+", "_", "=", "==", "!",
    "<", ">", "(", ")", " (", "()", "[", "]", "[]", "\"", "'", "\\", "\\u", "&&", "||", "0", "1", "e", "f", "L", "V",
    "é", "😀", "“", "\u{a0}", "at ", "<init>", ".java", ".class", "final ", " new ", " NEW ", " void ", " throw ",
    " null ", " NaN ", " default ", " return ", " this", " when ", " from ", " times ", " exact ", " contains ",
    "{", "}", "?", "%", "~", "^", "&", "|", "<<", ">>", "++", "..", "(int)", "(C)", " instanceof ", " in ", " on ",
    " do ", " line ", " continue ", " outermost ", "true", "Infinity",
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

fn written_type() -> impl Strategy<Value = GenericType> {
    let primitive = select(&Primitive::ALL[..]).prop_map(|it| GenericType::Erased(JavaType::Primitive(it)));
    let class = dotted_name().prop_map(|name| GenericType::Parameterized(name, Vec::new()));
    prop_oneof![primitive, class].prop_recursive(2, 3, 2, |inner| {
        let argument = prop_oneof![inner.clone(), inner.clone().prop_map(|bound| GenericType::Super(bound.into()))];
        prop_oneof![
            inner.prop_map(|element| GenericType::Array(element.into())),
            (dotted_name(), vec(argument, 1..3))
                .prop_map(|(name, arguments)| GenericType::Parameterized(name, arguments)),
        ]
    })
}

/// In a condition, `default` is a name.
fn expression(is_condition: bool) -> BoxedStrategy<Expression> {
    use Expression::*;
    let leaf = prop_oneof![
        4 => literal().prop_map(Literal),
        1 => Just(if is_condition { Path(vec!["default".to_owned()]) } else { Default }),
        3 => path().prop_map(Path),
        1 => select(&["in", "times", "exact"]).prop_map(|name| Path(vec![name.to_owned()])),
        1 => java_type().prop_map(Class),
    ];
    let tree = leaf.prop_recursive(4, 12, 3, |inner| {
        let (several, one) = (|| vec(inner.clone(), 0..3), || inner.clone().prop_map(Box::new));
        let key = prop_oneof!["a|null|in".prop_map(Key::Name), inner.clone().prop_map(Key::Value)];
        prop_oneof![
            (dotted_name(), several()).prop_map(|(class, arguments)| New { class, arguments }),
            (option::of(dotted_name()), "of|empty", several()).prop_map(|(class, method, arguments)| Call {
                class,
                method,
                arguments
            }),
            several().prop_map(List),
            vec(inner.clone(), 2..4).prop_map(Any),
            vec(inner.clone(), 2..4).prop_map(All),
            one().prop_map(Not),
            (one(), select(&Comparison::ALL), one()).prop_map(|(left, how, right)| Compare(left, how, right)),
            (one(), select(&Operator::ALL), one()).prop_map(|(left, how, right)| Binary(left, how, right)),
            (select(&Prefix::ALL), one()).prop_map(|(prefix, operand)| Unary(prefix, operand)),
            (one(), one()).prop_map(|(whole, part)| Contains(whole, part)),
            (one(), units()).prop_map(|(text, glob)| Matches(text, Glob(glob))),
            (one(), "a|in").prop_map(|(holder, name)| Member(holder, name)),
            (one(), "a|in", several()).prop_map(|(receiver, name, arguments)| Invoke(receiver, name, arguments)),
            (one(), one()).prop_map(|(array, index)| Index(array, index)),
            (written_type(), one()).prop_map(|(class, operand)| Cast(class.into(), operand)),
            (one(), written_type()).prop_map(|(value, class)| InstanceOf(value, class.into())),
            [inner.clone(), inner.clone(), inner.clone()].prop_map(|parts| Conditional(parts.into())),
            vec((key, inner.clone()), 0..3).prop_map(Entries),
        ]
    });
    tree.boxed()
}

fn statement() -> impl Strategy<Value = Expression> {
    let assignment = (expression(false), option::of(select(&Operator::ALL)), expression(false))
        .prop_map(|(target, operator, value)| Expression::Assign(target.into(), operator, value.into()));
    prop_oneof![expression(false), assignment]
}

/// With whether the rule is `exact`, as far as the three can be combined.
fn place() -> impl Strategy<Value = (Moment, Option<Caller>, bool)> {
    let exit =
        || prop_oneof![Just(Moment::Entry), Just(Moment::Return), option::of(dotted_name()).prop_map(Moment::Throw)];
    let caller = prop_oneof!["[A-C]".prop_map(Caller::Class), target().prop_map(Caller::Target)];
    prop_oneof![
        (prop_oneof![exit(), (1..=u16::MAX).prop_map(Moment::Line)], Just(None), any::<bool>()),
        (exit(), caller.prop_map(Some), Just(false)),
    ]
}

fn duration() -> impl Strategy<Value = Duration> {
    prop_oneof![any::<u64>().prop_map(Duration::from_nanos), (0..8000_u64).prop_map(Duration::from_secs)]
}

prop_compose! {
    fn clauses()(
        when in option::of(expression(true)),
        thread in option::of(units().prop_map(Glob)),
        from in option::of(target()),
        after in option::of(0..1000_u64),
        every in option::of(1..1000_u64),
        times in option::of(1..1000_u64),
        chance in option::of(0.0..=1.0),
        delay in option::of([duration(), duration()]),
        lifetime in option::of(duration()),
        (moment, caller, exact) in place(),
        outermost in any::<bool>(),
        (statements, timeout) in (vec(statement(), 0..3), option::of(duration())),
    ) -> Clauses {
        let delay = delay.map(|[one, other]| one.min(other)..=one.max(other));
        let is_alone = delay.is_none() && moment == Moment::Entry && caller.is_none();
        let timeout = timeout.filter(|it| is_alone && !it.is_zero());
        Clauses {
            when, thread, from, after, every, times, chance, delay, timeout, lifetime, exact, outermost,
            moment, caller, statements,
        }
    }
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let action = prop_oneof![
        1 => select(&[Action::Void, Action::Proceed, Action::Continue]),
        3 => expression(false).prop_map(Action::Return),
        1 => expression(false).prop_map(Action::Throw),
    ];
    (target(), action, clauses()).prop_map(|(target, action, mut clauses)| {
        clauses.timeout.take_if(|_| matches!(action, Action::Proceed | Action::Continue));
        Rule { target, action, clauses, capitalised: Vec::new() }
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
    fn any_row_of_tokens_is_refused_or_parses_back(tokens in vec(prop_oneof![select(FRAGMENTS), Just("x")], 0..12)) {
        if let Ok(parsed) = parse_rule(&format!("a.B.m = {}", tokens.concat())) {
            assert_parses_to(&parsed.rule.to_string(), &parsed.rule);
        }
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
