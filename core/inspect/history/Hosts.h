#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/model/ClientNames.h"

namespace lockscope::inspect {

/// The file of the hosts that traces have found, which several programs may change at once. Keep its calls off the GUI
/// thread. A file that is damaged or of a newer version is refused and left as it is.
class HostFile {
public:
    /// `lockscope/hosts.json` in the user's data folder.
    [[nodiscard]] static QString defaultPath();

    explicit HostFile(QString path = defaultPath());

    [[nodiscard]] Result<Hosts> load() const;
    /// Keeps the later sighting of each, and only the latest few thousand clients. Yields them all.
    [[nodiscard]] Result<Hosts> remember(const Hosts& found) const;

private:
    QString m_path;
};

/// The user's nicknames and hosts. A file that cannot be used adds a problem.
[[nodiscard]] ClientNames loadClientNames(QStringList& problems);

} // namespace lockscope::inspect
