// The files to merge with are read at the end, under a lock on the folder, so that runs which
// overlap lose nothing. All five are written beside their places and synced before any is renamed.
#include "reflect/closed_world/recorder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <mutex>

#include "reflect/closed_world/closed_world.h"
#include "reflect/closed_world/reader.h"
#include "reflect/closed_world/writer.h"
#include "vm/core/files.h"

namespace tazza::closed_world {
namespace {

constexpr File kRecordedFiles[] = {File::Reflection, File::Jni, File::Proxy, File::Resource,
                                   File::Serialization};

std::mutex mutex;
Entries* recorded = nullptr;  // Never destroyed: daemon threads record until the process ends.

std::string pathOf(File file) {
  return settings().recordFolder + "/" + std::string(fileName(file));
}

std::string failureOn(const std::string& path) { return path + ": " + std::strerror(errno); }

// What there is to merge with.
Reading readFolder() {
  Reading all;
  for (const File file : kRecordedFiles) {
    const std::string path = pathOf(file);
    if (!settings().merges || access(path.c_str(), F_OK) != 0) continue;
    const std::optional<std::string> text = readFile(path);
    if (!text) return {{}, {}, failureOn(path)};
    Reading one = readConfiguration({file, path, *text});
    if (!one.error.empty()) return one;
    all.entries.insert(all.entries.end(), one.entries.begin(), one.entries.end());
    all.warnings.insert(all.warnings.end(), one.warnings.begin(), one.warnings.end());
  }
  return all;
}

// Leaves out what a wider entry says too, so that each entry which is left is needed.
void dropImplied(Entries& entries) {
  std::erase_if(entries, [&](const Entry& entry) {
    const auto has = [&](Entry wider) {
      wider.condition = entry.condition;
      return entries.contains(wider);
    };
    const auto hasFlag = [&](const std::string& flag) {
      return has({entry.file, EntryKind::Flag, entry.type, flag});
    };
    if (!entry.otherMembers.empty()) return false;
    const auto next = entries.upper_bound(entry);
    if (next != entries.end() && next->condition == entry.condition &&
        next->plain() == entry.plain()) {
      return true;
    }
    if (entry.kind == EntryKind::Field) return hasFlag("allDeclaredFields");
    const std::string members = entry.name == "<init>" ? "Constructors" : "Methods";
    return entry.kind == EntryKind::QueriedMethod &&
           (has(entry.with(EntryKind::Method)) || hasFlag("queryAllDeclared" + members));
  });
}

bool writeSynced(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  if (file == nullptr) return false;
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                       std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  return std::fclose(file) == 0 && written;
}

// Returns what went wrong, if anything did.
std::string replaceFiles(Entries entries) {
  const Reading earlier = readFolder();
  if (!earlier.error.empty()) return earlier.error;
  for (const StatedEntry& stated : earlier.entries) entries.insert(stated.entry);
  dropImplied(entries);

  const auto draftOf = [](File file) { return pathOf(file) + "." + std::to_string(getpid()); };
  std::string failure;
  for (const File file : kRecordedFiles) {
    if (failure.empty() && !writeSynced(draftOf(file), writeConfiguration(file, entries))) {
      failure = failureOn(pathOf(file));
    }
  }
  for (const File file : kRecordedFiles) {
    if (failure.empty() && std::rename(draftOf(file).c_str(), pathOf(file).c_str()) != 0) {
      failure = failureOn(pathOf(file));
    }
    unlink(draftOf(file).c_str());
  }
  return failure;
}

}  // namespace

void prepareRecording() {
  const std::string& folder = settings().recordFolder;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error || access(folder.c_str(), W_OK) != 0) {
    settings().fail("cannot record into " +
                    (error ? folder + ": " + error.message() : failureOn(folder)));
  }
  const Reading earlier = readFolder();
  if (!earlier.error.empty()) settings().fail(earlier.error);
  for (const std::string& warning : earlier.warnings) settings().warn(warning);
  recorded = new Entries;
}

void record(const Entry& entry) {
  const std::lock_guard lock(mutex);
  recorded->insert(entry);
}

void saveRecording() {
  const std::lock_guard lock(mutex);
  const std::string& path = settings().recordFolder;
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // Where the file system has no locks, a lone run still works.
  if (folder >= 0) flock(folder, LOCK_EX);
  const std::string failure = folder < 0 ? failureOn(path) : replaceFiles(*recorded);
  close(folder);
  if (!failure.empty()) settings().warn("the recorded configuration was not saved: " + failure);
}

}  // namespace tazza::closed_world
