// Signals that Java code handles, through jdk.internal.misc.Signal.
#pragma once

namespace tazza::jdk {

// Ignores the signals whose cause the library reports as an IOException, and starts the thread that
// hands the others to Java.
void startSignalDispatcher();

}  // namespace tazza::jdk
