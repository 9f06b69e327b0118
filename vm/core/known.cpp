#include "vm/core/known.h"

#include "vm/core/classes/metadata.h"
#include "vm/core/fatal.h"
#include "vm/core/snapshot.h"

namespace tazza {

namespace known {
#define TAZZA_DEFINE(id, name) TAZZA_SAVED ::tazza::Class* id;
TAZZA_KNOWN_CLASSES(TAZZA_DEFINE)
#undef TAZZA_DEFINE
}  // namespace known

namespace offsets {
#define TAZZA_DEFINE(holder, name, ...) TAZZA_SAVED uint32_t holder##_##name;
TAZZA_KNOWN_FIELDS(TAZZA_DEFINE)
TAZZA_INJECTED_FIELDS(TAZZA_DEFINE)
#undef TAZZA_DEFINE
}  // namespace offsets

namespace {

namespace names {
#define TAZZA_DEFINE(id, name) constexpr std::string_view id = name;
TAZZA_KNOWN_CLASSES(TAZZA_DEFINE)
#undef TAZZA_DEFINE
}  // namespace names

struct InjectedField {
  std::string_view holder;
  BasicType type;
  uint32_t* offset;
};

constexpr InjectedField kInjectedFields[] = {
#define TAZZA_ROW(holder, name, type) {names::holder, BasicType::type, &offsets::holder##_##name},
    TAZZA_INJECTED_FIELDS(TAZZA_ROW)
#undef TAZZA_ROW
};

Class* loadKnownClass(Thread& thread, std::string_view name) {
  Class* klass = findBootClass(thread, intern(name));
  if (klass == nullptr) {
    exitWithError("The class library has no class " + withDots(name));
  }
  return klass;
}

uint32_t offsetOfKnownField(const Class* holder, std::string_view name) {
  const Field* field = holder->findField(name);
  if (field == nullptr) {
    exitWithError("The class library has no field " + holder->javaName().append(".").append(name));
  }
  return field->offset;
}

}  // namespace

void loadKnownClasses(Thread& thread) {
#define TAZZA_LOAD(id, name) known::id = loadKnownClass(thread, names::id);
  TAZZA_KNOWN_CLASSES(TAZZA_LOAD)
#undef TAZZA_LOAD
}

std::vector<uint32_t> injectFields(const Class* klass, FieldPacker& packer) {
  std::vector<uint32_t> references;
  if (metadata().isBootstrapped) {
    return references;  // Only known classes have such fields.
  }
  for (const InjectedField& field : kInjectedFields) {
    if (field.holder == klass->name->text()) {
      *field.offset = packer.place(field.type);
      if (field.type == BasicType::Reference) {
        references.push_back(*field.offset);
      }
    }
  }
  return references;
}

void findKnownFields() {
#define TAZZA_FIND(holder, name) \
  offsets::holder##_##name = offsetOfKnownField(known::holder, #name);
  TAZZA_KNOWN_FIELDS(TAZZA_FIND)
#undef TAZZA_FIND
}

}  // namespace tazza
