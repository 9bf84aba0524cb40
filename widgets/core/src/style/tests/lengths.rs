//! Lengths that mix or compare units, made anew for as long as an app runs.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::tests::seeded;

/// Numbers that never come again, of which one, two or all three change at each step.
fn readings(count: u32) -> impl Iterator<Item = [f32; 3]> {
    (0..count).map(|step| [step, step / 2, (step + 1) / 3].map(|n| 1.0 + n as f32 / 64.0))
}

#[test]
fn lengths_in_which_three_numbers_vary_share_a_few_templates_and_stay_exact() {
    type Way = (fn([f32; 3]) -> Length, fn([f32; 3]) -> f32);
    let ways: [Way; 4] = [
        (
            |[a, b, c]| Length::em(a) + Length::rem(b) + Length::ch(c) + Length::px(3.0),
            |[a, b, c]| 8.0 * a + 16.0 * b + 4.0 * c + 3.0,
        ),
        (
            |[a, b, c]| Length::percent(25.0).clamp(Length::em(a), Length::rem(b)) * c,
            |[a, b, c]| 50_f32.min(16.0 * b).max(8.0 * a) * c,
        ),
        (
            |[a, b, c]| (Length::em(a) + Length::rem(2.0)).min(b * 9.0).max(Length::ch(c)).min(99),
            |[a, b, c]| (8.0 * a + 32.0).min(b * 9.0).max(4.0 * c).min(99.0),
        ),
        (
            |[a, b, c]| {
                let style = style(&format!("width: calc(max({a}em + 1rem, {b}ch, 5%) - {c}px)"));
                let Some(Longhand::Size(_, width)) = style.declarations()[0].longhand() else {
                    panic!("{style:?}")
                };
                *width
            },
            |[a, b, c]| (8.0 * a + 16.0).max(4.0 * b).max(10.0) - c,
        ),
    ];
    for (index, (make, expected)) in ways.into_iter().enumerate() {
        let all = Vec::from_iter(readings(2000).map(make));
        let templates = HashSet::<_>::from_iter(all.iter().map(|length| length.basis));
        assert!(templates.len() < 60, "way {index} took {} templates", templates.len());
        for (length, numbers) in all.into_iter().zip(readings(2000)) {
            assert!((length.to_px(200.0, 8.0) - expected(numbers)).abs() < 0.001, "way {index}");
            assert_eq!(length, make(numbers));
        }
    }
    assert_eq!(reports(), "");
}

#[test]
fn lengths_in_which_more_numbers_vary_stop_taking_templates_too() {
    let zoomed = |zoom: f32| {
        let size = Length::ch(zoom * 3.0) + Length::px(zoom);
        size.clamp(Length::px(zoom * 2.0), Length::ch(zoom * 9.0) + Length::percent(zoom)).max(1)
    };
    let zooms = || readings(limits::MAX_FORMULAS_ALIKE as u32 + 1000).map(|[zoom, ..]| zoom);
    let all = Vec::from_iter(zooms().map(zoomed));
    let late = HashSet::<_>::from_iter(all.iter().rev().take(500).map(|length| length.basis));
    assert_eq!(late.len(), 1);
    for (length, zoom) in all.into_iter().zip(zooms()) {
        assert_eq!(length.to_px(200.0, 8.0), 13.0 * zoom);
    }
    assert_eq!(reports(), "");
}

#[test]
fn a_sum_can_be_added_to_without_end() {
    let total = (0..2000).fold(Length::ZERO, |sum, _| sum + Length::em(1.0) + Length::rem(0.5));
    assert_eq!(total, Length::em(2000.0) + Length::rem(1000.0));
    assert_eq!(total - Length::rem(1000.0), Length::em(2000.0));
}

#[test]
fn layout_keeps_only_the_formulas_that_are_in_use() {
    let still = "#grid { display: grid; grid-template-columns: repeat(2, min(50%, 70px)) }
        #grid { column-gap: max(1%, 11px); width: min(100%, 333px) }";
    let grid = node("grid").child(node("first")).child(node("second"));
    let mut page = Page::new(still, crate::column().child(grid).child(node("moving")));
    let [moving, grid] = ["moving", "grid"].map(|id| page.id(id));
    for step in 0..3000 {
        let (most, least) = (100.0 + step as f32 / 8.0, step as f32 / 16.0);
        let width = Length::percent(100.0).clamp(least, most);
        page.0.edit(|ui| ui.set_style(moving, Style::new().width(width)));
        assert!((page.bounds("moving").width() - f64::from(most)).abs() <= 0.5);
    }
    assert!(
        crate::style::layout_calc::slot_count() < 1500,
        "{} slots",
        crate::style::layout_calc::slot_count()
    );
    // A new child has the grid laid out again, with the style that it has had all along.
    page.0.edit(|ui| ui.append(grid, panel().height(5)));
    assert_eq!((page.bounds("grid").width(), page.bounds("second").x0), (333.0, 81.0));
}

/// A length, and what it comes to where 100% is 200 pixels and an em is 8.
fn calculation() -> impl Strategy<Value = (Length, f32)> {
    let leaf = (0..5_usize, -4..5_i8).prop_map(|(unit, count)| {
        let make = [Length::px, Length::percent, Length::em, Length::rem, Length::ch][unit];
        (make(count.into()), [1.0, 2.0, 8.0, 16.0, 4.0][unit] * f32::from(count))
    });
    leaf.prop_recursive(4, 24, 2, |inner| {
        (0..5, inner.clone(), inner).prop_map(|(operation, (a, x), (b, y))| match operation {
            0 => (a + b, x + y),
            1 => (a - b, x - y),
            2 => (a * 3.0 + b, x * 3.0 + y),
            3 => (a.min(b), x.min(y)),
            _ => (a.max(b), x.max(y)),
        })
    })
}

proptest! {
    #![proptest_config(seeded(7, 400))]

    #[test]
    fn any_calculation_comes_to_what_its_numbers_do((length, expected) in calculation()) {
        let in_pixels = length.in_pixels(&|unit: LengthUnit| unit.assumed(8.0));
        for found in [length.to_px(200.0, 8.0), in_pixels.device(200.0, 1.0)] {
            prop_assert!((found - expected).abs() < 0.01, "{found} for {expected}");
        }
        prop_assert_eq!(length.terms().length(), length);
    }
}
