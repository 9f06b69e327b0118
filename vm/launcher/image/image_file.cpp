#include "vm/launcher/image/image_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <span>

#include "vm/core/address_space.h"
#include "vm/core/clock.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

struct Header {
  uint64_t checksum;  // Of all that follows it.
  uint64_t origin;
  uint64_t partSizes[Snapshot::kPartCount];
};

// A change within one tick of the file system's clock need not move a file's time. A clock that
// shows no fractions may tick only every other second.
constexpr int64_t kFineTickNanos = 20 * kNanosPerMilli;
constexpr int64_t kCoarseTickNanos = 2 * kNanosPerSecond;

uint64_t hashOf(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

uint64_t checksumOf(std::string_view image) {
  return hashOf(image.substr(sizeof(Header::checksum)));
}

int64_t nanosOf(const timespec& time) { return time.tv_sec * kNanosPerSecond + time.tv_nsec; }

// The executable's notes, among which is the linker's hash of all its contents.
std::string buildNotes() {
  std::string notes;
  const auto readFirstObject = [](dl_phdr_info* object, size_t /*size*/, void* result) {
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type == PT_NOTE) {
        static_cast<std::string*>(result)->append(
            reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr), segment.p_memsz);
      }
    }
    return 1;
  };
  dl_iterate_phdr(readFirstObject, &notes);
  return notes;
}

// An image points into the JDK's lib/modules, and shares the layout of its data with this build.
uint64_t originFor(const std::string& javaHome) {
  struct stat modules = {};
  stat((javaHome + "/lib/modules").c_str(), &modules);
  return hashOf(fmt::format("{} {} {} {}", buildNotes(), javaHome, modules.st_size,
                            nanosOf(modules.st_mtim)));
}

bool isOursAlone(const struct stat& file) {
  return S_ISREG(file.st_mode) && (file.st_uid == geteuid() || file.st_uid == 0) &&
         (file.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

class Seal {
 public:
  Seal(std::string path, const struct stat& image)
      : path_(std::move(path)),
        text_(fmt::format("{}-{}-{}-{}", image.st_dev, image.st_ino, image.st_size,
                          nanosOf(image.st_ctim))),
        isSettled_(wallNanos() - nanosOf(image.st_ctim) >=
                   (image.st_ctim.tv_nsec != 0 ? kFineTickNanos : kCoarseTickNanos)) {}

  bool isIntact() const {
    char found[128];
    const ssize_t length = readlink(path_.c_str(), found, sizeof found);
    return length > 0 && text_ == std::string_view(found, length);
  }

  // The image has been read in full since this was constructed. Failing only costs time.
  bool apply() const {
    return isSettled_ && (unlink(path_.c_str()) == 0 || errno == ENOENT) &&
           symlink(text_.c_str(), path_.c_str()) == 0;
  }

 private:
  std::string path_;
  std::string text_;
  bool isSettled_;  // Any further write is sure to move the file's time.
};

bool isUndamaged(const std::string& path, const struct stat& status, std::string_view image,
                 std::string (*sealPlace)()) {
  const Seal beside(path + ".seal", status);
  if (beside.isIntact()) {
    return true;
  }
  const std::string elsewhere = sealPlace != nullptr ? sealPlace() : "";
  const Seal seal = elsewhere.empty() ? beside : Seal(elsewhere, status);
  if (seal.isIntact()) {
    return true;
  }
  if (reinterpret_cast<const Header*>(image.data())->checksum != checksumOf(image)) {
    return false;
  }
  seal.apply();
  return true;
}

Snapshot partsOf(const char* image) {
  Snapshot snapshot;
  const char* next = image + kPageSize;
  for (size_t index = 0; index < snapshot.parts.size(); ++index) {
    snapshot.parts[index] = {next, reinterpret_cast<const Header*>(image)->partSizes[index]};
    next += alignUp(snapshot.parts[index].size(), kPageSize);
  }
  return snapshot;
}

std::string layOut(const Snapshot& snapshot, uint64_t origin) {
  Header header = {.checksum = 0, .origin = origin, .partSizes = {}};
  std::string image(kPageSize, '\0');
  for (size_t index = 0; index < snapshot.parts.size(); ++index) {
    header.partSizes[index] = snapshot.parts[index].size();
    image.append(snapshot.parts[index].data(), snapshot.parts[index].size());
    image.resize(alignUp(image.size(), kPageSize));
  }
  auto* placed = new (image.data()) Header(header);
  placed->checksum = checksumOf(image);
  return image;
}

}  // namespace

std::optional<Snapshot> mapImage(const std::string& path, const std::string& javaHome,
                                 std::string (*sealPlace)()) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) {
    return std::nullopt;
  }
  struct stat status = {};
  void* memory = MAP_FAILED;
  if (fstat(file, &status) == 0 && isOursAlone(status) &&
      static_cast<size_t>(status.st_size) > kPageSize) {
    memory = mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  }
  close(file);
  if (memory == MAP_FAILED) {
    return std::nullopt;
  }
  const std::string_view image(static_cast<char*>(memory), status.st_size);
  if (static_cast<Header*>(memory)->origin == originFor(javaHome) &&
      isUndamaged(path, status, image, sealPlace)) {
    return partsOf(image.data());
  }
  munmap(memory, image.size());
  return std::nullopt;
}

bool writeImage(const std::string& path, const std::string& javaHome, const Snapshot& snapshot) {
  std::string draft = path + ".XXXXXX";
  const int file = mkostemp(draft.data(), O_CLOEXEC);
  if (file < 0) {
    return false;
  }
  // A seal must not outlive data that a crash has kept from the disk.
  const bool isWritten = report::writeFully(file, layOut(snapshot, originFor(javaHome))) &&
                         fchmod(file, 0644) == 0 && fdatasync(file) == 0 && close(file) == 0 &&
                         rename(draft.c_str(), path.c_str()) == 0;
  if (!isWritten) {
    const int reason = errno;
    unlink(draft.c_str());
    errno = reason;
    return false;
  }
  // Its users may not be allowed to seal it, so be the first of them.
  usleep(kFineTickNanos / 1000);
  mapImage(path, javaHome);
  return true;
}

}  // namespace tazza::launcher
