#include "vm/core/classes/dependencies.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "vm/core/classes/loader.h"
#include "vm/core/classes/selection.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/known.h"

namespace tazza {

// An assumption, on the list of its context. It stays there while the code may have frames: being
// not entrant is not enough.
struct Dependent {
  Assumption assumption;
  CompiledCode* code;
  Dependent* next;
};

namespace {

// A hierarchy larger than this is left to the type profile, so that the analysis stays quick.
constexpr int kMaxClassesAnalysed = 200;

// Guards the lists of subtypes and dependents. Installing code and adding a class both hold it, so
// either the installer sees the class or the class sees the code.
std::mutex hierarchyMutex;

std::vector<CompiledCode*>& codeThatBindsCallSites() {
  static auto* const codes = new std::vector<CompiledCode*>;
  return *codes;
}

bool isConcrete(const Class* klass) { return !klass->is(kAbstract) && !klass->isInterface(); }

// False once two targets are seen, or the budget is spent.
bool collectTarget(Class* klass, Method* resolved, Method*& target, int& budget) {
  if (isConcrete(klass)) {
    Method* selected = selectMethodOrNull(klass, resolved);
    if (selected == nullptr || (target != nullptr && target != selected)) {
      return false;
    }
    target = selected;
  }
  for (const Subtype* each = klass->subtypes; each != nullptr; each = each->next) {
    if (--budget < 0 || !collectTarget(each->klass, resolved, target, budget)) {
      return false;
    }
  }
  return true;
}

Method* uniqueTarget(Class* context, Method* resolved) {
  if (!resolved->overridden && !resolved->is(kAbstract) && !resolved->holder->isInterface()) {
    return resolved;
  }
  Method* target = nullptr;
  int budget = kMaxClassesAnalysed;
  return collectTarget(context, resolved, target, budget) ? target : nullptr;
}

// An interface is met once for each path to it, and diamonds double those. Hence the budget.
bool collectImplementor(const Class* interface, Class*& implementor, int& budget) {
  for (const Subtype* each = interface->subtypes; each != nullptr; each = each->next) {
    Class* klass = each->klass;
    if (klass->isInterface()) {
      if (--budget < 0 || !collectImplementor(klass, implementor, budget)) {
        return false;
      }
    } else if (implementor == nullptr || implementor->isSubtypeOf(klass)) {
      implementor = klass;
    } else if (!klass->isSubtypeOf(implementor)) {
      return false;
    }
  }
  return true;
}

template <typename Predicate>
void dropDependents(Class* context, Predicate isObsolete) {
  for (Dependent** link = &context->dependents; *link != nullptr;) {
    if (isObsolete(*(*link)->code)) {
      delete std::exchange(*link, (*link)->next);
    } else {
      link = &(*link)->next;
    }
  }
}

void dropDeadSubtypes(Class* klass) {
  for (Subtype** link = &klass->subtypes; *link != nullptr;) {
    if ((*link)->klass->loader->isLive) {
      link = &(*link)->next;
    } else {
      *link = (*link)->next;
    }
  }
}

void invalidateDependents(Class* context, Class* added, bool& anyBroken) {
  dropDependents(context, [](const CompiledCode& code) { return code.framesDeoptimized.load(); });
  for (const Dependent* dependent = context->dependents; dependent != nullptr;
       dependent = dependent->next) {
    const Assumption& assumed = dependent->assumption;
    if (selectMethodOrNull(added, assumed.resolved) != assumed.target) {
      makeNotEntrant(dependent->code, DeoptReason::ClassLoaded, assumed.target, -1, added);
      dependent->code->isBroken = anyBroken = true;
    }
  }
}

bool isStale(const std::pair<Object**, Object**>& siteAndTarget) {
  return (*siteAndTarget.first)->load(offsets::CallSite_target) != *siteAndTarget.second;
}

bool anyCodeInstalled = false;

}  // namespace

void addToHierarchy(Thread& thread, Class* klass) {
  bool anyBroken = false;
  {
    const std::lock_guard lock(hierarchyMutex);
    const auto link = [klass](Class* supertype) {
      supertype->subtypes = klass->loader->arena.make<Subtype>(klass, supertype->subtypes);
    };
    if (klass->super != nullptr && !klass->isInterface()) {
      link(klass->super);
    }
    std::for_each(klass->interfaces.begin(), klass->interfaces.end(), link);
    if (anyCodeInstalled && isConcrete(klass)) {
      for (Class* context = klass->super; context != nullptr; context = context->super) {
        invalidateDependents(context, klass, anyBroken);
      }
      for (Class* context : klass->allInterfaces) {
        invalidateDependents(context, klass, anyBroken);
      }
    }
  }
  if (anyBroken) {
    deoptimizeBrokenFrames(thread);
  }
}

void callSiteChanged(Thread& thread, Object* callSite) {
  bool anyBroken = false;
  {
    const std::lock_guard lock(hierarchyMutex);
    std::erase_if(codeThatBindsCallSites(),
                  [](const CompiledCode* code) { return code->framesDeoptimized.load(); });
    for (CompiledCode* code : codeThatBindsCallSites()) {
      for (const auto& bound : code->callSiteTargets) {
        if (*bound.first == callSite && isStale(bound)) {
          makeNotEntrant(code, DeoptReason::CallSiteChanged, nullptr, -1, nullptr);
          code->isBroken = anyBroken = true;
        }
      }
    }
  }
  if (anyBroken) {
    deoptimizeBrokenFrames(thread);
  }
}

Method* findUniqueTarget(Class* context, Method* resolved) {
  const std::lock_guard lock(hierarchyMutex);
  return uniqueTarget(context, resolved);
}

Class* findUniqueImplementor(Class* interface) {
  const std::lock_guard lock(hierarchyMutex);
  Class* implementor = nullptr;
  int budget = kMaxClassesAnalysed;
  return collectImplementor(interface, implementor, budget) ? implementor : nullptr;
}

bool installIfValid(CompiledCode* code, std::span<const Assumption> assumptions) {
  const std::lock_guard lock(hierarchyMutex);
  const auto isBroken = [](const Assumption& each) {
    return uniqueTarget(each.context, each.resolved) != each.target;
  };
  if (std::any_of(assumptions.begin(), assumptions.end(), isBroken) ||
      std::any_of(code->callSiteTargets.begin(), code->callSiteTargets.end(), isStale)) {
    return false;
  }
  for (const Assumption& each : assumptions) {
    each.context->dependents = new Dependent{each, code, each.context->dependents};
  }
  if (!code->callSiteTargets.empty()) {
    codeThatBindsCallSites().push_back(code);
  }
  anyCodeInstalled = true;
  registerCode(code);
  activate(code);
  return true;
}

void sweepHierarchy() {
  std::erase_if(codeThatBindsCallSites(), [](const CompiledCode* code) { return code->isDead; });
  forEachLoader([](const Loader& loader) {
    for (Class* klass = loader.definedClasses; klass != nullptr; klass = klass->nextInLoader) {
      dropDependents(klass, [](const CompiledCode& code) { return code.isDead; });
      dropDeadSubtypes(klass);
    }
  });
}

}  // namespace tazza
