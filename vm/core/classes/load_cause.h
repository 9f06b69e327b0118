// What made a class load. Usually it is the instruction that a thread is running. But the VM also
// loads classes for its own ends, and those are the loads that surprise people.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/events.h"

namespace tazza {

// While one lives, this thread wants the class `name` for that reason. Requests nest.
class LoadRequest {
 public:
  LoadRequest(const Symbol* name, LoadCause::Reason reason, const Symbol* neededBy);
  LoadRequest(const LoadRequest&) = delete;
  LoadRequest& operator=(const LoadRequest&) = delete;
  ~LoadRequest();

  // Of a class that the thread is defining.
  static LoadCause causeOf(Thread& thread, const Class* klass);

 private:
  const Symbol* name_;
  LoadCause::Reason reason_;
  const Symbol* neededBy_;
  const LoadRequest* outer_;
};

}  // namespace tazza
