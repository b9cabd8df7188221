use std::convert::Infallible;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::test_support::{assert_contains, damaged, seeded};

const HOUR: i64 = 3_600_000;
const YEAR_2031: i64 = 1_924_992_000_000;
/// When Berlin's summer time starts and ends in that year.
const SUMMER: std::ops::Range<i64> = 1_932_598_800_000..1_950_742_800_000;

fn in_berlin(text: &str) -> Result<Setting, ClockSpecError> {
    let zone = |time| Ok::<_, Infallible>(if SUMMER.contains(&time) { 2 * HOUR } else { HOUR });
    Ok(text.parse::<ClockSpec>()?.setting(zone).unwrap())
}

#[test]
fn a_shift_has_a_sign() {
    for (text, millis) in [("+30d", 720 * HOUR), ("-2h", -2 * HOUR), (" +1H30m ", HOUR * 3 / 2), ("REAL", 0)] {
        assert_eq!(in_berlin(text), Ok(Setting { millis, ..Setting::REAL }), "{text}");
    }
}

#[test]
fn a_date_is_in_its_own_zone_or_else_the_local_one() {
    for (date, utc) in [
        ("2031-01-01T00:00:00Z", "2031-01-01T00:00:00.000Z"),
        ("2031-01-01", "2030-12-31T23:00:00.000Z"),
        ("2031-01-01Z", "2031-01-01T00:00:00.000Z"),
        ("2031-07-01 12:00", "2031-07-01T10:00:00.000Z"),
        ("2032-02-29T23:59:59.5-05:30", "2032-03-01T05:29:59.500Z"),
        ("2000-02-29T00:00+0100", "2000-02-28T23:00:00.000Z"),
        ("1969-12-31T23:00-00", "1969-12-31T23:00:00.000Z"),
        // Skipped, just after that, repeated, and just after that.
        ("2031-03-30T02:30", "2031-03-30T01:30:00.000Z"),
        ("2031-03-30T03:00", "2031-03-30T01:00:00.000Z"),
        ("2031-10-26T02:30", "2031-10-26T00:30:00.000Z"),
        ("2031-10-26T03:00", "2031-10-26T02:00:00.000Z"),
    ] {
        assert_eq!(format_utc(in_berlin(&format!("frozen:{date}")).unwrap().now()), utc, "{date}");
    }
    let exact = Setting { is_frozen: true, millis: YEAR_2031 + 123, nanos: 456_789 };
    assert_eq!(in_berlin("frozen:2031-01-01T00:00:00.123456789Z"), Ok(exact));
}

#[test]
fn a_date_that_is_not_frozen_is_a_shift() {
    let (before, setting, after) = (real_millis(), in_berlin("2031-01-01Z").unwrap(), real_millis());
    assert!(!setting.is_frozen && (before..=after).contains(&(YEAR_2031 - setting.millis)));
}

#[test]
fn says_what_is_wrong() {
    for (text, fragment) in [
        ("", "write a shift"),
        ("30d", "`30d`: write a shift"),
        ("frozen", "frozen:DATE"),
        ("frozen:+1d", "frozen:DATE"),
        ("2031-1-1", "2031-01-01"),
        ("2031-01-01T00:00:00.1234567890Z", "2031-01-01"),
        ("+30", "a duration in d, h, m, s and ms"),
        ("+1y", "a duration in d, h, m, s and ms"),
        ("+1d # a,b", "a duration"),
        ("-999999d", "at most 584 years"),
        ("2100-02-29", "no such day"),
        ("2031-13-01", "no such day"),
        ("2031-01-01T24:00", "no such time of day"),
        ("2031-01-01T00:00+19:00", "no such offset"),
    ] {
        assert_contains(&in_berlin(text).unwrap_err().to_string(), fragment);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn reads_what_it_prints(millis in -62_167_219_200_000..253_402_300_800_000_i64) {
        prop_assert_eq!(in_berlin(&format!("frozen:{}", format_utc(millis))).map(Setting::now), Ok(millis));
    }

    #[test]
    fn what_it_accepts_fits_in_an_option(
        text in damaged(
            select(&["+1h30m", "2031-01-01", "frozen:2031-01-01T00:00:00.5+01:00"][..]).prop_map(str::to_owned),
            &["", "-", "+", ":", "9", "é", ",", "T", "Z", ".", " ", "#"],
        )
    ) {
        prop_assert!(in_berlin(&text).is_err() || !text.contains([',', '"']));
    }
}
