use super::*;
use crate::input::decode;

const SUM: &str = "# Dudeney\nSÉND + MORÉ = MONÉY\n";

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for end in ["\n", "\r\n", "\r", "\u{2028}"] {
        let text = SUM.replace('\n', end);
        for text in [format!("\u{feff}{text}"), format!("{text}\x1a"), text] {
            for bytes in [utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes), text.into_bytes()] {
                assert_eq!(only(bytes).source.written().trim_end(), SUM.trim_end());
            }
        }
    }
    assert_eq!(only(b"\xc9 \xd7 A \x96 B = C").source.text(), "É × A - B = C");
}

#[test]
fn a_line_end_may_straddle_two_reads() {
    let first = format!("#{}\r", "-".repeat(100));
    let source = decode(Cursor::new(first).chain(&b"\nA = B"[..]), Label::default()).unwrap();
    assert_eq!(source.written().lines().count(), 2);
}

#[test]
fn cleaning_keeps_positions() {
    let source = only("Ａ\u{a0}−\u{200b}E\u{301}²\t≠ B × “□─”").source;
    assert_eq!(source.text(), "A -É²\t≠ B × \"□─\"");
    assert_eq!(source.position(source.text().find('B').unwrap()), (1, 11));
}

#[test]
fn look_alikes_are_warned_of_in_words_only() {
    let places = |text| only(text).warnings.iter().map(|warning| warning.position().unwrap()).collect::<Vec<_>>();
    assert_eq!(places("SEND + MORE = M\u{41e}NEY"), [(1, 16)]);
    assert_eq!(places("send + m\u{3bf}re = money"), [(1, 9)]);
    assert_eq!(places("УДАР + УД\u{41}Р = ДРАКА"), [(1, 10)]);
    for text in ["base 10\nУДАР x 2 = ДРАКА # SEND", "УДАР + УДАР = ДРАКА\nprime(УДАР)", "A < B, \"ВАС\""]
    {
        assert_eq!(places(text), [], "{text}");
    }
}

#[test]
fn what_is_not_a_puzzle_is_named() {
    assert_refused("", "1:1", "no puzzle");
    assert_refused("\n# only this\n\u{a0}\n", "1:1", "no puzzle");
    assert_refused("\x12\x34ACROSS&DOWN\0\x01\x02", "1:1", "crossword");
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\0\0\0", "1:1", "binary");
    assert_refused("%PDF-1.7\n", "1:1", "PDF");
    assert_refused(b"# sum\n\xd3\xc4\xc0\xd0 + A = B", "2:1", "encoding");
}

#[test]
fn endless_input_meets_the_limit() {
    let comment = format!("# {}\n", "la".repeat(50));
    let batch = Cursor::new(format!("{NINE}\n").repeat(1500));
    let inputs: [(Box<dyn Read + Send>, bool); 4] = [
        (Box::new(Endless::of("A")), true),
        (Box::new(Endless::of("SEND + MORE = MONEY\n")), false),
        (Box::new(Endless::of(&comment)), true),
        (Box::new(batch.chain(Endless::of(&comment))), false),
    ];
    for (input, each_line) in inputs {
        assert!(outcome(&stream(input, each_line).last().unwrap()).contains("limit"));
    }
}

#[test]
fn each_line_is_a_file_of_its_own() {
    let text = format!("# mixed\nA + B = C\n\n{NINE}\n123456\n");
    let items: Vec<_> = stream(Cursor::new(text), true).collect();
    let last = "5:1: this line has 6 cells, but a 9×9 sudoku has 81";
    assert_eq!(items.iter().map(outcome).collect::<Vec<_>>(), ["program", NINE, last]);
    assert_eq!(items[1].as_ref().unwrap().line, 4);
}
