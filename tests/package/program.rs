use spoils::war::Posture;
use spoils::{Attack, Cell, Command, Id, PlayerId, Refusal, Rules, Session};

fn main() -> Result<(), Refusal> {
    let mut session = Session::new(Rules::built_in(), 7);
    for (seat, name, unit_type) in [(1, "Ironhold", "warrior"), (2, "Goldvein", "worker")] {
        session.submit(&Command::AddPlayer {
            name: name.into(),
            personality: "".into(),
        })?;
        session.submit(&Command::SpawnUnit {
            unit_type: unit_type.into(),
            owner: PlayerId(seat),
            cell: Cell::default(),
        })?;
    }
    let attack = Attack::new(Id(1), Id(2)).with_posture(Posture::Ransom);
    session.submit(&Command::Attack(attack))?;
    for pending in session.game().war().pending_offers_for(PlayerId(2)) {
        let (price, turns) = (pending.offer.price, pending.turns_left);
        println!("{price} gold, {turns} turns to pay");
    }
    Ok(())
}
