// A loaded class, array class or primitive type. Its vtable follows it in memory.
//
// Everything but `state`, the caches and the links to subtypes is fixed before another thread can
// see the class, so the compiler reads it without a lock.
#pragma once

#include <atomic>
#include <span>
#include <string>

#include "classfile/class_file.h"
#include "vm/core/classes/field_layout.h"
#include "vm/core/classes/member_table.h"
#include "vm/core/classes/method.h"
#include "vm/core/heap/roots.h"

namespace tazza {

struct Dependent;
struct InitializationFailure;
struct Loader;
struct Object;
struct Package;
struct ResolutionFailure;
struct Thread;

// JVMS 5.4 and 5.5.
enum class ClassState : uint8_t { Loaded, Linked, Initializing, Failed, Initialized };

// How the collector finds an object's size and references.
enum class Layout : uint8_t {
  Instance,
  Mirror,  // java.lang.Class: the static fields of the class that it stands for follow its own.
  SoftReference,
  WeakReference,
  FinalReference,
  PhantomReference,
  PrimitiveArray,
  ObjectArray
};

constexpr int kDisplaySize = 8;

// The two hash tables that compiled code probes. Each is a mask and then the entries. A probe
// starts at `hashSlot(key) & mask` and goes up, without wrapping, until it finds the key or a zero
// key.
constexpr uint32_t kHashMultiplier = 0x9e3779b1;
constexpr int kHashShift = 16;
constexpr uint32_t hashSlot(uint32_t address) { return (address * kHashMultiplier) >> kHashShift; }

// The supertypes that the display lacks: all interfaces, and superclasses that lie too deep. An
// interface, or a class that lies too deep, is in its own set.
struct SupertypeSet {
  uint32_t mask;
  const uint32_t* entries() const { return &mask + 1; }  // Class words.
};

// The selected method for each interface method that has been called on a class. It fills as calls
// miss; a full table is replaced by a larger one.
struct Itable {
  uint32_t mask;
  uint32_t count;
  // The interface method's low address in the lower half, and the selected one's in the upper.
  std::atomic<uint64_t>* entries() { return reinterpret_cast<std::atomic<uint64_t>*>(this + 1); }
};

// One direct subclass, subinterface or implementor.
struct Subtype {
  Class* klass;
  Subtype* next;
};

struct Class {
  // The class words of the superclasses by depth, this class included. So `S` is a subclass of `T`
  // if `S.display[T.displayIndex] == T`. For an interface, an array or a class that lies too deep,
  // `inDisplay` is false and `displayIndex` is 0, so that the same test just fails.
  uint32_t display[kDisplaySize] = {};
  uint32_t displayIndex = 0;
  bool inDisplay = false;
  std::atomic<ClassState> state = ClassState::Loaded;
  Layout layout = Layout::Instance;
  uint8_t elementShift = 0;   // Of an array.
  uint32_t instanceSize = 0;  // Aligned, with the header.
  uint32_t vtableLength = 0;
  // Inherited ones too, in rising order. Reference.referent is left out.
  std::span<const uint32_t> referenceOffsets;
  const SupertypeSet* supertypes = nullptr;  // Never null.
  std::atomic<Itable*> itable = nullptr;     // Never null.
  Class* component = nullptr;                // Of an array.
  Root mirror;
  std::atomic<Thread*> initializingThread = nullptr;

  // The mirror's static references lie together, straight after java.lang.Class's own fields.
  uint32_t staticReferenceCount = 0;
  uint32_t mirrorSize = 0;
  FieldPacker packer;  // Where a subclass's fields go.
  uint32_t depth = 0;  // The number of superclasses.

  // With slashes; an array's is its descriptor, and a hidden class's ends in "+0x<address>".
  const Symbol* name = nullptr;
  Loader* loader = nullptr;
  Package* package = nullptr;  // An array's is its element's; a primitive type's is java/lang.
  Class* nextInLoader = nullptr;
  Class* super = nullptr;  // Object for interfaces and arrays.
  std::span<Class*> interfaces;
  std::span<Class*> allInterfaces;  // Direct and inherited, each once.
  std::span<Field> fields;          // As declared; a member's index is its reflection slot.
  std::span<Method> methods;
  MemberTable<Field> fieldTable;
  MemberTable<Method> methodTable;
  std::atomic<Class*> nestHost = nullptr;  // Null until nestHostOf has been asked.
  std::atomic<Class*> arrayClass = nullptr;
  // Both under the hierarchy's lock: see dependencies.h.
  Subtype* subtypes = nullptr;
  Dependent* dependents = nullptr;

  classfile::ConstantPool pool;
  std::atomic<uint32_t>* resolved = nullptr;  // For each pool entry a low address, or 0.
  std::atomic<ResolutionFailure*> resolutionFailures = nullptr;
  InitializationFailure* initializationFailure = nullptr;
  classfile::Attributes attributes;
  uint16_t majorVersion = 0;
  uint16_t access = 0;
  std::atomic<int16_t> modifiers = -1;    // As Class.getModifiers gives them; -1 until it has.
  BasicType type = BasicType::Reference;  // Anything else makes it a primitive type.
  bool isHidden = false;
  bool isRecord = false;
  bool hasFinalizer = false;
  // An interface that declares or inherits an instance method with a body.
  bool hasDefaultMethods = false;
  // An accessor that core reflection has generated, or a base class of such. It may use any member
  // of any class, and is not verified.
  bool isReflectionAccessor = false;
  // Made by the VM to link a call site. It is neither checked nor verified.
  bool isAssembledByVm = false;
  bool lateWritesAreMarked = false;  // See final_fields.h.

  bool is(AccessFlag flag) const { return (access & flag) != 0; }
  bool isInterface() const { return is(kInterface); }
  bool isArray() const { return layout >= Layout::PrimitiveArray; }
  bool isPrimitive() const { return type != BasicType::Reference; }
  bool isInitialized() const {
    return state.load(std::memory_order_acquire) == ClassState::Initialized;
  }
  Method** vtable() { return reinterpret_cast<Method**>(this + 1); }

  // Whether a value of this class can be assigned to `other` (JVMS 6.5, checkcast).
  bool isSubtypeOf(const Class* other) const {
    return display[other->displayIndex] == lowAddress(other) || this == other ||
           (!other->inDisplay && isSubtypeOutsideDisplay(other));
  }
  bool isSubtypeOutsideDisplay(const Class* other) const;

  // Declared here, not inherited; null if absent.
  Method* findMethod(const Symbol* methodName, const Symbol* descriptor) const;
  Method* findMethod(std::string_view methodName, std::string_view descriptor) const;
  Field* findField(const Symbol* fieldName, const Symbol* descriptor) const;
  Field* findField(std::string_view fieldName) const;

  // A Utf8 entry of the pool, interned on first use.
  const Symbol* symbolAt(uint16_t index) const;

  // What remains of an array without its dimensions; any other class is its own.
  const Class* elementClass() const;

  // A field descriptor, or "V".
  std::string descriptor() const;
  // As Class.getName gives it.
  std::string javaName() const;
  // With slashes; empty for the unnamed package.
  std::string_view packageName() const;
};

// A binary name with dots for its slashes.
std::string withDots(std::string_view name);
// What comes before a binary name's last slash.
std::string_view packageOfName(std::string_view name);

// The class that a java.lang.Class stands for.
Class* classOfMirror(Object* mirror);

}  // namespace tazza
