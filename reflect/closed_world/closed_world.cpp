#include "reflect/closed_world/closed_world.h"

#include "reflect/closed_world/checks.h"
#include "reflect/closed_world/lookup.h"
#include "reflect/closed_world/recorder.h"
#include "reflect/closed_world/registry.h"
#include "vm/core/classes/interception.h"

namespace tazza::closed_world {
namespace {

const Settings* theSettings = nullptr;

}  // namespace

void configure(Settings given) {
  theSettings = new Settings(std::move(given));
  intercept(reflectionChecks());
  intercept(serviceChecks());
}

const Settings& settings() { return *theSettings; }

void start(Thread& thread) {
  if (theSettings == nullptr) return;
  if (!settings().recordFolder.empty()) prepareRecording();
  if (settings().enforces) {
    defineErrors(thread);
    if (!thread.hasException()) loadRegistry(thread);
  }
  isWatching = true;
}

void finish() {
  if (isWatching && !settings().recordFolder.empty()) saveRecording();
}

}  // namespace tazza::closed_world
