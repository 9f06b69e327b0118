#include "jit/x64/allocation.h"

#include <numeric>

#include "jit/x64/linear_scan.h"

namespace tazza::jit {
namespace {

Location locationOf(const Piece& piece) {
  return piece.assigned != kNoRegister ? Location{Location::InRegister, piece.assigned}
                                       : Location{Location::InSlot, piece.lifetime->slot};
}

}  // namespace

Allocation::Allocation(Graph& graph, const List<Block*>& order) : lifetimes(graph, order) {
  assignRegisters(lifetimes);
  assignSlots();
  for (Lifetime& lifetime : lifetimes.all) {
    connectPieces(lifetime);
  }
  for (const Block* block : order) {
    for (const Block* successor : block->successors) {
      connectEdge(block, successor);
    }
  }
  placeStores();
  mapReferences();
}

Location Allocation::locationOf(Node* value, Position position) const {
  return Lifetimes::isAllocated(value) ? jit::locationOf(*lifetimes.of(value).pieceAt(position))
                                       : Location{Location::Immediate, 0, value};
}

int32_t Allocation::slotToFill(const Node* value) const {
  const Lifetime& lifetime = lifetimes.of(value);
  return lifetime.storedAtDefinition && lifetime.pieces[0]->assigned != kNoRegister ? lifetime.slot
                                                                                    : -1;
}

std::span<const Move> Allocation::movesAt(Position position) const {
  return std::span(moves_).subspan(firstMove_[position],
                                   firstMove_[position + 1] - firstMove_[position]);
}

// Values whose whole lifetimes are apart share a slot.
void Allocation::assignSlots() {
  List<Lifetime*> spilled;
  for (Lifetime& lifetime : lifetimes.all) {
    if (std::any_of(lifetime.pieces.begin(), lifetime.pieces.end(),
                    [](const Piece* piece) { return piece->assigned == kNoRegister; })) {
      spilled.push_back(&lifetime);
    }
  }
  std::stable_sort(spilled.begin(), spilled.end(),
                   [](const Lifetime* first, const Lifetime* second) {
                     return first->ranges[0].from < second->ranges[0].from;
                   });
  List<Position> busyUntil;
  for (Lifetime* lifetime : spilled) {
    auto slot = std::find_if(busyUntil.begin(), busyUntil.end(),
                             [&](Position end) { return end <= lifetime->ranges[0].from; });
    slot = slot != busyUntil.end() ? slot : busyUntil.insert(slot, 0);
    *slot = lifetime->ranges.back().to;
    lifetime->slot = static_cast<int32_t>(slot - busyUntil.begin());
  }
  slotCount = static_cast<int32_t>(busyUntil.size());
}

void Allocation::connectPieces(Lifetime& lifetime) {
  for (size_t index = 1; index < lifetime.pieces.size(); ++index) {
    const Piece& piece = *lifetime.pieces[index];
    const Block* block = lifetimes.order[lifetimes.blockAt(piece.from)];
    if (piece.from != lifetimes.startOf(block) && lifetime.covers(piece.from)) {
      transfer(piece.from, &lifetime, block->frequency,
               {jit::locationOf(*lifetime.pieces[index - 1]), jit::locationOf(piece)});
    }
  }
}

void Allocation::connectEdge(const Block* from, const Block* to) {
  const Position leaving = lifetimes.endOf(from) - 1;
  const Position arriving = lifetimes.startOf(to);
  const bool goesFirst = from->successors.size() == 1;
  const Position position = goesFirst ? leaving : arriving;
  const double frequency = (goesFirst ? from : to)->frequency;
  lifetimes.forEachLiveIn(to, [&](Lifetime& lifetime) {
    if (lifetime.pieces.size() > 1) {
      transfer(position, &lifetime, frequency,
               {locationOf(lifetime.value, leaving), locationOf(lifetime.value, arriving)});
    }
  });
  for (Node* phi : to->phis) {
    transfer(
        position, nullptr, frequency,
        {locationOf(phi->input(to->indexOfPredecessor(from)), leaving), locationOf(phi, arriving)});
  }
}

void Allocation::transfer(Position position, Lifetime* lifetime, double frequency,
                          const Move& move) {
  if (move.from != move.to) {
    transfers_.push_back({position, lifetime, frequency, move});
  }
}

// An SSA value never changes, so one store at its definition can serve for all. That is done unless
// the stores where it leaves its register run less often.
void Allocation::placeStores() {
  const auto isStore = [](const Transfer& each) {
    return each.lifetime != nullptr && each.move.to.place == Location::InSlot;
  };
  List<double> costs(lifetimes.all.size());
  for (const Transfer& each : transfers_) {
    if (isStore(each)) {
      costs[each.lifetime->value->scratch] += each.frequency;
    }
  }
  for (Lifetime& lifetime : lifetimes.all) {
    lifetime.storedAtDefinition =
        lifetime.slot >= 0 &&
        (lifetime.pieces[0]->assigned == kNoRegister ||
         costs[lifetime.value->scratch] >= 0.9 * lifetime.value->block->frequency);
  }
  std::erase_if(transfers_, [&](const Transfer& each) {
    return isStore(each) && each.lifetime->storedAtDefinition;
  });

  firstMove_ = Zone::array<uint32_t>(lifetimes.end() + 1);
  for (const Transfer& each : transfers_) {
    ++firstMove_[each.position];
  }
  std::partial_sum(firstMove_.begin(), firstMove_.end(), firstMove_.begin());
  moves_.resize(transfers_.size());
  for (const Transfer& each : transfers_) {
    moves_[--firstMove_[each.position]] = each.move;
  }
}

// A value that is in a register may have a copy in its slot, which the collector must update too.
void Allocation::mapReferences() {
  List<Position> stops;
  for (const Block* block : lifetimes.order) {
    for (size_t index = 0; index < block->nodes.size(); ++index) {
      if (canCollect(block->nodes[index])) {
        stops.push_back(lifetimes.positionOf(block, index) + kStopOffset);
      }
    }
  }
  references_.resize(lifetimes.end() / kPositionsPerNode);
  for (const Lifetime& lifetime : lifetimes.all) {
    if (lifetime.value->kind != Kind::Reference) {
      continue;
    }
    for (const Lifetime::Range& range : lifetime.ranges) {
      for (auto stop = std::lower_bound(stops.begin(), stops.end(), range.from);
           stop != stops.end() && *stop < range.to; ++stop) {
        List<Location>& places = references_[*stop / kPositionsPerNode];
        places.push_back(locationOf(lifetime.value, *stop));
        if (places.back().place == Location::InRegister && lifetime.storedAtDefinition) {
          places.push_back({Location::InSlot, lifetime.slot});
        }
      }
    }
  }
}

}  // namespace tazza::jit
