// Pieces are handled in the order of their starts. One takes a register that is free for all of it,
// or for as long as possible; or else the register whose value is needed latest. No register
// survives a call, so a piece ends at the first; it passes a leaf call if it finds a register that
// those keep. A piece in memory ends before its next use.

#include "jit/x64/linear_scan.h"

#include <queue>
#include <random>

#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

// The most inputs that a node needs in registers at once, and one more.
constexpr size_t kStressedRegisterCount = 5;

void keepRandomFew(List<Register>& registers) {
  static std::mt19937_64 random(flags.StressSeed);
  std::shuffle(registers.begin(), registers.end(), random);
  registers.resize(kStressedRegisterCount);
}

Position gapOf(Position position) { return position - position % kPositionsPerNode; }

Position firstIntersection(const Piece& first, const Piece& second, Position from) {
  const Position end = std::min(first.to, second.to);
  const Lifetime::Range* one = first.lifetime->rangeAfter(from);
  const Lifetime::Range* other = second.lifetime->rangeAfter(from);
  while (one != first.lifetime->rangesEnd() && other != second.lifetime->rangesEnd()) {
    const Position start = std::max({one->from, other->from, from});
    if (start >= end) {
      break;
    }
    if (start < std::min(one->to, other->to)) {
      return start;
    }
    ++(one->to <= other->to ? one : other);
  }
  return kNever;
}

class LinearScan {
 public:
  explicit LinearScan(Lifetimes& lifetimes) : lifetimes_(lifetimes) {
    general_.assign(kAllocatedRegisters.begin(), kAllocatedRegisters.end());
    for (int index = 0; index < kAllocatedXmmCount; ++index) {
      vector_.push_back(static_cast<Register>(kXmm0 + index));
    }
    if (flags.StressRegisters) {
      keepRandomFew(general_);
      keepRandomFew(vector_);
    }
  }

  void run() {
    for (Lifetime& lifetime : lifetimes_.all) {
      lifetime.pieces.push_back(
          Zone::make<Piece>(&lifetime, lifetime.ranges[0].from, lifetime.ranges.back().to));
      unhandled_.push(lifetime.pieces[0]);
    }
    while (!unhandled_.empty()) {
      Piece* piece = unhandled_.top();
      unhandled_.pop();
      position_ = piece->from;
      allocate(*piece);
    }
  }

 private:
  struct StartsLater {
    bool operator()(const Piece* first, const Piece* second) const {
      return std::pair(first->from, first->lifetime) > std::pair(second->from, second->lifetime);
    }
  };

  void allocate(Piece& piece) {
    Position call = firstCall(piece, lifetimes_.calls);
    const Position use = piece.lifetime->nextUse(piece.from, false);
    if (const Position leaf = firstCall(piece, lifetimes_.leafCalls); leaf < call) {
      const Register kept =
          use < call ? findPreserved(piece, std::min(call, piece.to)) : kNoRegister;
      if (kept != kNoRegister) {
        assign(piece, kept, call);
        return;
      }
      call = leaf;
    }
    if (call != kNever && use > call) {
      spill(piece);
      return;
    }
    const List<Register>& registers = piece.lifetime->value->isReal() ? vector_ : general_;
    Register chosen = findFree(piece, registers, std::min(call, piece.to));
    if (chosen == kNoRegister && (chosen = evict(piece, registers)) == kNoRegister) {
      spill(piece);
      return;
    }
    assign(piece, chosen, call);
  }

  void assign(Piece& piece, Register chosen, Position call) {
    piece.assigned = chosen;
    if (call < piece.to) {
      spillFrom(piece, call);
    }
    holders_[chosen].push_back(&piece);
    busyUntil_[chosen] = piece.to;
  }

  Register findPreserved(const Piece& piece, Position needed) {
    const auto suits = [&](Register candidate) {
      return std::ranges::contains(kPreservedRegisters, candidate) &&
             freeUntil(candidate, piece) >= needed;
    };
    if (piece.lifetime->value->isReal()) {
      return kNoRegister;
    }
    if (const Register hint = hintsFor(piece)[0]; suits(hint)) {
      return hint;
    }
    const auto found = std::find_if(general_.begin(), general_.end(), suits);
    return found != general_.end() ? *found : kNoRegister;
  }

  static Position firstCall(const Piece& piece, const List<Position>& calls) {
    auto call = calls.begin();
    for (const auto* range = piece.lifetime->rangeAfter(piece.from);
         range != piece.lifetime->rangesEnd(); ++range) {
      call = std::lower_bound(call, calls.end(), std::max(range->from, piece.from));
      if (call == calls.end() || *call >= piece.to) {
        break;
      }
      if (*call < range->to) {
        return *call;
      }
    }
    return kNever;
  }

  Position freeUntil(Register candidate, const Piece& piece) {
    std::erase_if(holders_[candidate], [&](const Piece* holder) {
      return holder->to <= position_ || holder->assigned != candidate;
    });
    Position until = kNever;
    for (const Piece* holder : holders_[candidate]) {
      until = std::min(until, firstIntersection(*holder, piece, position_));
    }
    return until;
  }

  // Splits the piece if the register is free for only part of it.
  Register findFree(Piece& piece, const List<Register>& registers, Position needed) {
    for (const Register hint : hintsFor(piece)) {
      if (std::ranges::contains(registers, hint) && freeUntil(hint, piece) >= needed) {
        return hint;
      }
    }
    // The register that has been idle longest is the least likely to be hinted for another value.
    Register best = kNoRegister;
    Position bestUntil = 0;
    for (const Register candidate : registers) {
      const Position until = std::min(freeUntil(candidate, piece), needed);
      if (until > bestUntil ||
          (until == bestUntil && best != kNoRegister && busyUntil_[candidate] < busyUntil_[best])) {
        best = candidate;
        bestUntil = until;
      }
    }
    if (bestUntil == needed) {
      return best;
    }
    if (gapOf(bestUntil) <= piece.lifetime->nextUse(piece.from, false)) {
      return kNoRegister;
    }
    enqueue(split(piece, gapOf(bestUntil)));
    return best;
  }

  // Registers that would save a move.
  std::array<Register, 4> hintsFor(const Piece& piece) const {
    const Lifetime& lifetime = *piece.lifetime;
    const auto registerAt = [](const Lifetime& other, Position position) {
      return other.pieceAt(position)->assigned;
    };
    const Register ofPhi =
        lifetime.phi != nullptr ? lifetime.phi->pieces[0]->assigned : kNoRegister;
    if (&piece != lifetime.pieces[0]) {
      return {ofPhi, lifetime.pieces[0]->assigned, lifetime.preferred, kNoRegister};
    }
    const Node* value = lifetime.value;
    Register ofInputs[2] = {kNoRegister, kNoRegister};
    for (size_t index = 0; index < std::min<size_t>(value->inputs.size(), 2); ++index) {
      const Node* input = value->input(value->op == Op::Select ? 3 - index : index);
      if (Lifetimes::isAllocated(input)) {
        ofInputs[index] = registerAt(lifetimes_.of(input),
                                     value->op == Op::Phi
                                         ? lifetimes_.endOf(value->block->predecessors[index]) - 1
                                         : piece.from);
      }
    }
    return {ofPhi, lifetime.preferred, ofInputs[0], ofInputs[1]};
  }

  // How long a value can wait for a register. In a loop, one that the next iteration uses is needed
  // sooner than one that is used only after the loop, though its use lies behind.
  uint64_t urgencyDistance(const Lifetime& lifetime) const {
    const uint64_t next = lifetime.nextUse(position_, false);
    if (next < loopEnd_ || loopEnd_ == 0) {
      return next;
    }
    const Position earlier = lifetime.nextUse(loopStart_, false);
    const bool comesRound = earlier < position_ && lifetime.ranges[0].from < loopStart_;
    return comesRound ? loopEnd_ + (earlier - loopStart_) : next + lifetimes_.end() * uint64_t{2};
  }

  void findEnclosingLoop() {
    size_t index = lifetimes_.blockAt(position_);
    const Loop* loop = lifetimes_.order[index]->loop;
    loopEnd_ = 0;
    for (; loop != nullptr && index < lifetimes_.order.size() &&
           loop->contains(lifetimes_.order[index]);
         ++index) {
      loopStart_ = lifetimes_.startOf(loop->header);
      loopEnd_ = lifetimes_.endOf(lifetimes_.order[index]);
    }
  }

  // Frees the register whose value can wait longest, unless the piece itself can wait longer.
  Register evict(const Piece& piece, const List<Register>& registers) {
    findEnclosingLoop();
    Register best = kNoRegister;
    const bool isNeededNow = gapOf(piece.lifetime->nextUse(position_, true)) <= position_;
    uint64_t bestDistance =
        isNeededNow ? gapOf(position_) + kWriteOffset : urgencyDistance(*piece.lifetime);
    for (const Register candidate : registers) {
      uint64_t distance = UINT64_MAX;
      for (const Piece* holder : holders_[candidate]) {
        if (firstIntersection(*holder, piece, position_) != kNever) {
          distance = std::min(distance, urgencyDistance(*holder->lifetime));
        }
      }
      if (distance > bestDistance) {
        best = candidate;
        bestDistance = distance;
      }
    }
    if (best == kNoRegister) {
      return best;
    }
    for (Piece* holder : holders_[best]) {
      const Position conflict = firstIntersection(*holder, piece, position_);
      if (conflict == position_) {
        // A result is written after its node has read its inputs, so they keep their registers.
        spillFrom(*holder,
                  position_ % kPositionsPerNode == kWriteOffset ? position_ - 1 : position_);
      } else if (conflict != kNever) {
        enqueue(split(*holder, gapOf(conflict)));
      }
    }
    return best;
  }

  // The latest place, after `after` and up to `latest`, that lies in the fewest loops.
  Position bestSplit(Position after, Position latest) const {
    const auto depthOf = [this](size_t index) {
      const Loop* loop = lifetimes_.order[index]->loop;
      return loop != nullptr ? loop->depth : 0;
    };
    size_t index = lifetimes_.blockAt(latest);
    uint32_t depth = depthOf(index);
    Position best = latest;
    for (; depth > 0 && index > 0 && lifetimes_.startOf(lifetimes_.order[index]) > after; --index) {
      const Block* block = lifetimes_.order[index];
      if (block->loop != nullptr && block->loop->header == block && depthOf(index) <= depth) {
        depth = depthOf(index) - 1;
        best = lifetimes_.startOf(block);
      }
    }
    return best;
  }

  // Takes the register from the piece, by `latest`.
  void spillFrom(Piece& piece, Position latest) {
    const Position at =
        bestSplit(std::max(piece.from, piece.lifetime->previousUse(latest)), latest);
    spill(at <= piece.from ? piece : *split(piece, at));
  }

  void spill(Piece& piece) {
    piece.assigned = kNoRegister;
    const Position after = std::max(piece.from, position_);
    if (const Position use = piece.lifetime->nextUse(after, true); use < piece.to) {
      enqueue(split(piece, bestSplit(after, gapOf(use))));
    }
  }

  static Piece* split(Piece& piece, Position at) {
    auto* rest = Zone::make<Piece>(piece.lifetime, at, std::exchange(piece.to, at));
    List<Piece*>& pieces = piece.lifetime->pieces;
    pieces.insert(std::find(pieces.rbegin(), pieces.rend(), &piece).base(), rest);
    return rest;
  }

  // A piece that would start in a hole starts at the block where the value is live again.
  void enqueue(Piece* piece) {
    piece->from = std::max(piece->from, piece->lifetime->rangeAfter(piece->from)->from);
    if (piece->from < piece->to) {
      unhandled_.push(piece);
    } else {
      std::erase(piece->lifetime->pieces, piece);
    }
  }

  Lifetimes& lifetimes_;
  List<Register> general_;
  List<Register> vector_;
  std::priority_queue<Piece*, List<Piece*>, StartsLater> unhandled_;
  List<Piece*> holders_[kRegisterCount];  // The pieces that have each register, now or later.
  Position busyUntil_[kRegisterCount] = {};
  Position position_ = 0;
  Position loopStart_ = 0;
  Position loopEnd_ = 0;
};

}  // namespace

void assignRegisters(Lifetimes& lifetimes) { LinearScan(lifetimes).run(); }

}  // namespace tazza::jit
