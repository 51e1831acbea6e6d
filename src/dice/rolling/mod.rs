//! Rolling an expression.

mod called;
mod display;
mod roll;
mod thrower;
mod tray;

pub use roll::{Group, Roll, RolledDie};

use super::notation::{Part, Selection, Suffix, Term};
use super::{DiceError, Die, Expression, Face, FaceSource, ListedDie, NoFace};
use thrower::Thrower;
use tray::Tray;

impl Expression {
    /// Rolls, and records every die.
    pub fn roll(&self, faces: &mut (impl FaceSource + ?Sized)) -> Result<Roll, DiceError> {
        let mut recorder = RollRecorder { faces, drawn: Vec::new() };
        let mut thrower = Thrower::new(&mut recorder);
        let terms = self.root().labelled_terms(None);
        let (mut groups, mut totals) = (Vec::new(), Vec::new());
        let total = self.root().evaluate(&mut |term, count| {
            Tray::lend(|tray| {
                let total = tray.roll(term, count, &mut thrower)?;
                let mut dice = RolledDie::gather(tray.throws(), term.tally);
                if term.die.marked().is_some() {
                    let faces = thrower.source().drawn.iter().rev();
                    dice.iter_mut()
                        .rev()
                        .zip(faces)
                        .for_each(|(die, face)| die.shows = Some(face.clone()));
                }
                let (notation, label) =
                    (self.text()[term.span.clone()].to_owned(), terms[groups.len()].1);
                groups.push(Group { notation, label: label.map(str::to_owned), dice });
                totals.push(total);
                Ok(total)
            })
        })?;
        let position =
            |term: &Term| terms.partition_point(|(other, _)| other.die_start < term.die_start);
        drop_members(self.root(), &position, &totals, &mut groups)?;
        Ok(Roll {
            total,
            groups,
            drawn: recorder.drawn,
            expression: self.clone(),
            is_called: false,
        })
    }

    /// Rolls for the total alone. Draws the same faces as [`Expression::roll`], and is faster.
    pub fn total(&self, faces: &mut (impl FaceSource + ?Sized)) -> Result<i64, DiceError> {
        let mut thrower = Thrower::new(faces);
        self.root().evaluate(&mut |term, count| match term.modifiers[..] {
            [] => (0..count).try_fold(0, |total, _| Ok(total + term.score(thrower.throw(term)?))),
            [Suffix::Select(selection)] if count <= FEW_DICE => {
                total_of_few(term, count, selection, &mut thrower)
            }
            _ => Tray::lend(|tray| tray.roll(term, count, &mut thrower)),
        })
    }
}

/// The most dice that [`total_of_few`] takes.
const FEW_DICE: usize = 8;

/// Keeps or drops among a few dice. They are sorted as they land with no branch on a face, since
/// a processor cannot predict one.
fn total_of_few<S: FaceSource + ?Sized>(
    term: &Term,
    count: usize,
    selection: Selection,
    thrower: &mut Thrower<'_, S>,
) -> Result<i64, DiceError> {
    let mut sorted = [0; FEW_DICE];
    for landed in 0..count {
        let mut face = thrower.throw(term)?;
        for lower in &mut sorted[..landed] {
            (*lower, face) = (face.min(*lower), face.max(*lower));
        }
        sorted[landed] = face;
    }
    let kept = &sorted[selection.survivors(count)];
    Ok(kept.iter().map(|&face| term.score(face)).sum())
}

/// Marks the dice of each roll that braces have dropped. `totals` and `groups` are by a term's `position`.
fn drop_members(
    root: &Part,
    position: &dyn Fn(&Term) -> usize,
    totals: &[i64],
    groups: &mut [Group],
) -> Result<(), DiceError> {
    for part in root.parts() {
        let Part::Braces(braces) = part else { continue };
        let total = |member: &Part| member.evaluate(&mut |term, _| Ok(totals[position(term)]));
        let kept = braces.kept(&braces.members.iter().map(total).collect::<Result<Vec<_>, _>>()?);
        let dropped = braces.members.iter().zip(kept).filter(|(_, kept)| !kept);
        for term in dropped.flat_map(|(member, _)| member.terms()) {
            groups[position(term)].dice.iter_mut().for_each(|die| die.dropped = !die.rerolled);
        }
    }
    Ok(())
}

/// Notes faces in the order drawn, which later modifiers make different from the order shown.
struct RollRecorder<'source, S: ?Sized> {
    faces: &'source mut S,
    drawn: Vec<Face>,
}

impl<S: FaceSource + ?Sized> FaceSource for RollRecorder<'_, S> {
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        self.faces.draw(die).inspect(|&face| self.drawn.push(Face::Number(face)))
    }

    fn draw_listed(&mut self, die: &ListedDie) -> Result<Face, NoFace> {
        self.faces.draw_listed(die).inspect(|face| self.drawn.push(face.clone()))
    }
}
