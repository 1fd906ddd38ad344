//! Asks the tables about registers, legality and selection, as a backend would.

use wren_tables as tables;

use tables::features::SUBTARGETS;
use tables::instructions::Opcode;
use tables::legality::LEGALITY;
use tables::registers::{REGISTERS, Reg, RegBank, RegClass, SubRegIndex};
use tables::selection::SELECTION;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Action, Query};

#[test]
fn a_pair_is_an_even_register_and_the_next() {
    let pair = REGISTERS.register_by_name("r2_r3").unwrap();
    assert_eq!(REGISTERS.sub_register(pair, SubRegIndex::hi), Some(Reg::R3.id()));
    assert_eq!(REGISTERS.register_by_name("r1_r2"), None);
}

#[test]
fn a_value_gets_the_narrowest_class_that_holds_it() {
    let features = SUBTARGETS.select("wren1", "").unwrap();
    assert_eq!(REGISTERS.class_for(RegBank::General, 8, &features), Some(RegClass::Word.id()));
    assert_eq!(REGISTERS.class_for(RegBank::General, 32, &features), Some(RegClass::Pair.id()));
}

#[test]
fn legality_depends_on_the_type_and_the_features() {
    let decide = |processor, features, opcode: Opcode, size| {
        let (features, types) =
            (SUBTARGETS.select(processor, features).unwrap(), [Ty::scalar(size)]);
        LEGALITY.decide(&Query::new(opcode.id(), &types, &features)).unwrap().unwrap().action
    };
    assert_eq!(decide("wren2", "", Opcode::G_ADD, 32), Action::Legal);
    assert_eq!(decide("wren1", "+mul", Opcode::G_MUL, 16), Action::Legal);
    assert!(matches!(decide("wren1", "", Opcode::G_MUL, 16), Action::Unsupported(_)));
    let Action::Expand([rule]) = decide("wren2", "", Opcode::G_SUB, 32) else { panic!() };
    assert_eq!(rule.name, "SubByComplement");
    let word = Ty::scalar(16);
    assert_eq!(decide("wren1", "", Opcode::G_XOR, 8), Action::Widen { index: 0, to: word });
    assert_eq!(decide("wren1", "", Opcode::G_XOR, 32), Action::Narrow { index: 0, to: word });
}

#[test]
fn the_more_specific_selection_rule_is_tried_first() {
    let adds: Vec<_> = SELECTION.rules(Opcode::G_ADD).iter().map(|rule| rule.name).collect();
    let place = |name| adds.iter().position(|rule| *rule == name).unwrap();
    assert!(adds.len() == 3 && place("AddByte") < place("AddWords"));
}
