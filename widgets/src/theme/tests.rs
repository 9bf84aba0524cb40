use super::*;

#[test]
fn the_rules_parse_whole() {
    assert_eq!(Stylesheet::parse(&RULES.concat()).1, []);
}
