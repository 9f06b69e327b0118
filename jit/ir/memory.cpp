#include "jit/ir/memory.h"

#include "jit/ir/types.h"
#include "vm/core/classes/final_fields.h"
#include "vm/core/classes/loader.h"
#include "vm/core/known.h"

namespace tazza::jit {
namespace {

constexpr int kFirstFieldClass = 9;
constexpr int kFirstConstantClass = 48;

bool isElementAccess(const Node* node) {
  return node->op == Op::LoadElement || node->op == Op::StoreElement;
}

bool isStore(const Node* node) {
  return node->op == Op::StoreField || node->op == Op::StoreElement;
}

bool sameLocation(const Node* first, const Node* second) {
  return first->memory == second->memory && first->immediate == second->immediate &&
         first->stored == second->stored &&
         original(first->input(0)) == original(second->input(0)) &&
         (!isElementAccess(first) || original(first->input(1)) == original(second->input(1)));
}

bool mayOverlap(const Node* first, const Node* second) {
  if (first->memory != second->memory || first->immediate != second->immediate) {
    return false;
  }
  const Node* object = original(first->input(0));
  const Node* other = original(second->input(0));
  if (object != other && object->isAllocation() && other->isAllocation()) {
    return false;
  }
  if (!isElementAccess(first) || first->stored != second->stored) {
    return true;
  }
  const Node* index = original(first->input(1));
  const Node* otherIndex = original(second->input(1));
  return index == otherIndex || !index->isConstant() || !otherIndex->isConstant();
}

// What uses a loaded reference relies on the type of its field or array. So the value of an earlier
// access can stand for it only if that has the type for the same reason, or for one of its own.
bool hasTypeOfLoad(const Node* access, Node* value, Node* load) {
  if (load->kind != Kind::Reference) {
    return true;
  }
  if (!isElementAccess(load)) {
    return access->field == load->field;
  }
  if (!isStore(access) && current(access->input(0)) == current(load->input(0))) {
    return true;
  }
  return hasTypeOfElement(value, load->input(0));
}

}  // namespace

bool hasTypeOfElement(Node* value, Node* array) {
  const Type type = typeOf(array);
  return type.exact && type.klass->layout == Layout::ObjectArray &&
         (current(value)->isConstant() || typeOf(value).klass->isSubtypeOf(type.klass->component));
}

void turnIntoAlias(Node* load, Node* value) {
  load->type = typeOf(load);
  load->op = Op::Refine;
  load->inputs = Zone::array(1, value);
  load->stored = BasicType::Void;
  load->immediate = 0;
  load->memory = 0;
  load->proof = nullptr;
}

bool isConstantField(const Field* field) {
  const Class* holder = field->holder;
  // The library changes System.in, out and err, and the target of a call site.
  if (!field->is(kFinal) || holder == known::System || holder == known::CallSite ||
      isWrittenLate(field)) {
    return false;
  }
  const std::string_view package = holder->packageName();
  return field->isTrustedFinal() || (holder->loader == &bootLoader() &&
                                     (package == "java/lang" || package == "java/lang/invoke" ||
                                      package == "jdk/internal/reflect"));
}

MemorySet memoryOf(const Field* field) {
  const uint32_t hash = hashSlot(lowAddress(field));
  return MemorySet{1} << (isConstantField(field)
                              ? kFirstConstantClass + hash % (64 - kFirstConstantClass)
                              : kFirstFieldClass + hash % (kFirstConstantClass - kFirstFieldClass));
}

MemorySet memoryOfElements(BasicType type) {
  // One instruction serves both boolean[] and byte[].
  const BasicType element = type == BasicType::Boolean ? BasicType::Byte : type;
  return MemorySet{1} << (static_cast<int>(element) - static_cast<int>(BasicType::Boolean));
}

MemorySet writesOf(const Loop& loop) {
  MemorySet written = 0;
  for (const Block* block : loop.blocks) {
    for (const Node* node : block->nodes) {
      written |= node->effect() == Effect::Acts ? node->memory : 0;
    }
  }
  return written;
}

Node* KnownMemory::forward(Node* load) const {
  for (size_t index = load->pinned ? 0 : count_; index-- > 0;) {
    Node* access = accesses_[index];
    if (sameLocation(access, load)) {
      Node* value = current(isStore(access) ? access->inputs.back() : access);
      if (hasTypeOfLoad(access, value, load)) {
        return value;
      }
      turnIntoAlias(load, value);
      break;
    }
  }
  return nullptr;
}

void KnownMemory::record(Node* node) {
  if (isStore(node)) {
    forgetIf([node](const Node* access) { return mayOverlap(access, node); });
  } else if (node->effect() != Effect::Reads) {
    forget(node->memory);
    return;
  }
  if (node->pinned) {
    return;
  }
  if (count_ == kCapacity) {
    // A value that survives calls is worth more than one that the next call will erase.
    auto* oldest =
        std::find_if(accesses_.begin(), accesses_.end() - kCapacity / 2,
                     [](const Node* access) { return (access->memory & kMutableMemory) != 0; });
    std::copy(oldest + 1, accesses_.end(), oldest);
    --count_;
  }
  accesses_[count_++] = node;
}

void KnownMemory::forget(MemorySet memory) {
  if (memory == kAllMemory) {
    count_ = 0;
  } else if (memory != 0) {
    forgetIf([memory](const Node* access) { return (access->memory & memory) != 0; });
  }
}

void KnownMemory::intersect(const KnownMemory& other) {
  const auto* end = other.accesses_.begin() + other.count_;
  forgetIf(
      [&](const Node* access) { return std::find(other.accesses_.begin(), end, access) == end; });
}

template <typename Predicate>
void KnownMemory::forgetIf(Predicate predicate) {
  count_ =
      std::remove_if(accesses_.begin(), accesses_.begin() + count_, predicate) - accesses_.begin();
}

}  // namespace tazza::jit
