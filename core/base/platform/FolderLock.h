#pragma once

#include "lockscope/base/Time.h"

#include <QString>

#include <system_error>

namespace lockscope::platform {

/// Keeps others from locking a folder, for as long as it lives. The kernel holds it, so it needs no room on the disk,
/// and unlike a QLockFile leaves nothing in the way when the program is killed.
class FolderLock {
public:
    FolderLock(const QString& path, Duration timeout);
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

    /// Why it is not held, or no error.
    [[nodiscard]] std::error_code error() const { return m_error; }

private:
    qintptr m_handle = -1;
    std::error_code m_error;
};

} // namespace lockscope::platform
