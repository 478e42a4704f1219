#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/model/LockState.h"

namespace lockscope::inspect {

/// The file of nicknames, which several programs may change at once. Keep its calls off the GUI thread.
/// A file that is damaged or of a newer version is refused and left as it is.
class NicknameFile {
public:
    static constexpr qsizetype longestNickname = 80;

    /// `lockscope/nicknames.json` in the user's settings folder.
    [[nodiscard]] static QString defaultPath();

    explicit NicknameFile(QString path = defaultPath());

    /// A file that does not exist has none.
    [[nodiscard]] Result<Nicknames> load() const;
    /// Takes a client id, or an owner for its client. A blank nickname removes one. Yields them all.
    [[nodiscard]] Result<Nicknames> set(const QByteArray& client, const QString& nickname) const;

private:
    QString m_path;
};

} // namespace lockscope::inspect
