#include "lockscope/base/platform/unix/Kernel.h"

#include <array>
#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace lockscope::platform {

namespace {

std::optional<ProcessEntry> readProcessEntry(const std::filesystem::path& folder)
{
    ProcessEntry entry{.id = std::atoi(folder.filename().c_str())};
    const int file = entry.id > 0 ? ::open((folder / "stat").c_str(), O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return std::nullopt;
    std::array<char, 256> line{};
    const auto length = ::read(file, line.data(), line.size() - 1);
    ::close(file);

    // The name before it may hold spaces and brackets of its own.
    const auto nameEnd = std::string_view(line.data(), length > 0 ? static_cast<size_t>(length) : 0).rfind(')');
    if (nameEnd == std::string_view::npos
        || std::sscanf(&line[nameEnd], ") %*c %d %d %d", &entry.parent, &entry.group, &entry.session) != 3)
        return std::nullopt;
    return entry;
}

std::multimap<int, ProcessEntry> processesByParent()
{
    std::multimap<int, ProcessEntry> all;
    std::error_code error;
    for (std::filesystem::directory_iterator folder("/proc", error), end; folder != end; folder.increment(error)) {
        if (const auto entry = readProcessEntry(folder->path()))
            all.emplace(entry->parent, *entry);
    }
    return all;
}

} // namespace

bool canListProcesses()
{
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self", error) == std::to_string(::getpid());
}

void adoptOrphans()
{
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

// All that are below us. Our other children, such as ssh, stay in our session.
std::vector<ProcessEntry> processesOfJob(int /*command*/)
{
    auto others = processesByParent();
    std::vector<ProcessEntry> tree{{.id = ::getpid(), .session = ::getsid(0)}};
    for (size_t next = 0; next < tree.size(); ++next) {
        while (const auto child = others.extract(tree[next].id))
            tree.push_back(child.mapped());
    }
    std::erase_if(tree, [own = tree.front().session](const ProcessEntry& entry) { return entry.session == own; });
    return tree;
}

// We adopt every orphan, so with no child there is no descendant.
bool hasOrphans(int /*command*/)
{
    return false;
}

} // namespace lockscope::platform
