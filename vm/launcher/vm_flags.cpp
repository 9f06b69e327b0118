#include "vm/launcher/vm_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/launcher/text.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {

// Start scripts carry these. They tune collectors, tiers and archives that tazza does not have.
// A flag that changes what a program can observe, or that guards against something, has no place
// here: it is either obeyed or refused.
const std::string_view kIgnoredFlags =
    "UnlockDiagnosticVMOptions UnlockExperimentalVMOptions "
    "UseSerialGC UseParallelGC UseG1GC UseZGC UseShenandoahGC ParallelGCThreads ConcGCThreads "
    "MaxGCPauseMillis GCTimeRatio G1HeapRegionSize G1ReservePercent G1NewSizePercent "
    "G1MaxNewSizePercent InitiatingHeapOccupancyPercent ParallelRefProcEnabled "
    "ExplicitGCInvokesConcurrent UseStringDeduplication UseAdaptiveSizePolicy NewSize NewRatio "
    "SurvivorRatio MaxTenuringThreshold MinHeapFreeRatio MaxHeapFreeRatio SoftRefLRUPolicyMSPerMB "
    "InitialRAMPercentage MetaspaceSize CompressedClassSpaceSize AlwaysPreTouch UseNUMA UseTLAB "
    "UseLargePages UseTransparentHugePages UseCompressedOops UseCompressedClassPointers "
    "TieredCompilation TieredStopAtLevel CICompilerCount InitialCodeCacheSize "
    "UseCodeCacheFlushing OptimizeStringConcat UseBiasedLocking "
    "OmitStackTraceInFastThrow UsePerfData PerfDisableSharedMem DisableAttachMechanism "
    "SharedArchiveFile UseSharedSpaces HeapDumpPath "
    "G1HeapWastePercent G1MixedGCCountTarget G1MixedGCLiveThresholdPercent G1PeriodicGCInterval "
    "G1RSetUpdatingPauseTimePercent UseGCOverheadLimit UseDynamicNumberOfGCThreads "
    "AdaptiveSizePolicyWeight TargetSurvivorRatio ScavengeBeforeFullGC MinRAMPercentage "
    "MinMetaspaceFreeRatio MaxMetaspaceFreeRatio StringTableSize ResizeTLAB ResizePLAB "
    "UseCondCardMark SegmentedCodeCache InlineSmallCode UseCountedLoopSafepoints "
    "PerMethodRecompilationCutoff PerBytecodeRecompilationCutoff DebugNonSafepoints "
    "PreserveFramePointer UseThreadPriorities ThreadPriorityPolicy";

// These ask for records that tazza does not make. The program runs the same without them.
const std::string_view kMissingDiagnostics =
    "HeapDumpOnOutOfMemoryError ErrorFile NativeMemoryTracking PrintGCDetails "
    "PrintCommandLineFlags FlightRecorder StartFlightRecording";

void warnOfIgnored(std::string_view what) {
  report::warn(fmt::format("{} is not supported, and is ignored", what));
}

namespace {

struct Flag {
  std::string_view name;
  bool Flags::* asSwitch;
  int64_t Flags::* asNumber;
  int64_t least;
  int64_t most;
  std::string_view help;

  bool isSwitch() const { return asSwitch != nullptr; }
  std::string usage() const {
    return isSwitch() ? fmt::format("(+/-){}", name) : fmt::format("{}=<value>", name);
  }
  std::string valueIn(const Flags& values) const {
    return isSwitch() ? fmt::format("{}", values.*asSwitch) : fmt::format("{}", values.*asNumber);
  }
};

#define TAZZA_SWITCH(name, initial, help) {#name, &Flags::name, nullptr, 0, 1, help},
#define TAZZA_NUMBER(name, initial, least, most, help) \
  {#name, nullptr, &Flags::name, least, most, help},
constexpr Flag kFlags[] = {TAZZA_FLAGS(TAZZA_SWITCH, TAZZA_NUMBER)};
#undef TAZZA_SWITCH
#undef TAZZA_NUMBER

// "+Name", "-Name" or "Name=value", in its parts.
struct Setting {
  explicit Setting(std::string_view whole)
      : hasSign(whole.starts_with('+') || whole.starts_with('-')),
        isOn(whole.starts_with('+')),
        text(whole.substr(hasSign ? 1 : 0)),
        name(nameAndValue(text).first),
        value(nameAndValue(text).second) {}

  bool hasSign;
  bool isOn;
  std::string_view text;  // Without the sign.
  std::string_view name;
  std::string_view value;
};

[[noreturn]] void refuse(std::string_view complaint, const Setting& setting) {
  std::vector<Candidate> candidates = {{"CompileCommand", "CompileCommand=<command>,<methods>"},
                                       {"CompileCommandFile", "CompileCommandFile=<file>"},
                                       {"LogFile", "LogFile=<file>"},
                                       {"DumpGeneratedClasses", "DumpGeneratedClasses=<folder>"}};
  for (const Flag& flag : kFlags) {
    candidates.push_back({flag.name, flag.usage()});
  }
  refuseVmOption(fmt::format("{} VM option '{}'\n{}", complaint, setting.text,
                             suggestNearest(setting.name, candidates)));
}

bool switchValue(const Setting& setting) {
  if (!setting.hasSign) {
    refuse("Missing +/- setting for", setting);
  }
  if (setting.text != setting.name) {
    refuse("Improperly specified", setting);
  }
  return setting.isOn;
}

int64_t numberValue(const Setting& setting, const Flag& flag) {
  if (setting.hasSign) {
    refuse("Unexpected +/- setting in", setting);
  }
  const std::optional<int64_t> number = parseNumber(setting.value);
  if (!number) {
    refuse("Improperly specified", setting);
  }
  if (*number < flag.least || *number > flag.most) {
    refuse(fmt::format("intx {}={} is outside the allowed range [ {} ... {} ]\n"
                       "Improperly specified",
                       flag.name, *number, flag.least, flag.most),
           setting);
  }
  return *number;
}

bool isListed(std::string_view list, std::string_view name) {
  const std::vector<std::string_view> names = split(list, ' ');
  return std::ranges::contains(names, name);
}

}  // namespace

void setFlag(Command& command, std::string_view text) {
  const Setting setting(text);
  const Flag* flag = std::find_if(std::begin(kFlags), std::end(kFlags),
                                  [&](const Flag& each) { return each.name == setting.name; });
  if (isListed(kMissingDiagnostics, setting.name)) {
    if (setting.isOn || !setting.hasSign) {
      warnOfIgnored(fmt::format("-XX:{}", text));
    }
  } else if (flag == std::end(kFlags)) {
    if (!command.ignoreUnrecognizedFlags && !isListed(kIgnoredFlags, setting.name)) {
      refuse("Unrecognized", setting);
    }
  } else if (flag->isSwitch()) {
    command.flags.*flag->asSwitch = switchValue(setting);
  } else {
    command.flags.*flag->asNumber = numberValue(setting, *flag);
  }
}

std::vector<HelpRow> flagHelp() {
  const Flags defaults;
  std::vector<HelpRow> rows;
  for (const Flag& flag : kFlags) {
    rows.push_back({flag.isSwitch()
                        ? fmt::format("-XX:{}{}", defaults.*flag.asSwitch ? '+' : '-', flag.name)
                        : fmt::format("-XX:{}={}", flag.name, flag.valueIn(defaults)),
                    std::string(flag.help)});
  }
  return rows;
}

std::string listFlags(const Flags& values) {
  std::vector<Flag> sorted(std::begin(kFlags), std::end(kFlags));
  std::sort(sorted.begin(), sorted.end(), [](auto& a, auto& b) { return a.name < b.name; });
  std::string listing = "[Global flags]\n";
  for (const Flag& flag : sorted) {
    const std::string value = flag.valueIn(values);
    listing +=
        fmt::format("{:>9} {:40} = {:41} {{product}} {{{}}}\n", flag.isSwitch() ? "bool" : "intx",
                    flag.name, value, value == flag.valueIn(Flags()) ? "default" : "command line");
  }
  return listing;
}

}  // namespace tazza::launcher
