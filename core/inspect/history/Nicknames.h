#pragma once

#include "lockscope/base/Result.h"

#include <QMap>

namespace lockscope::inspect {

/// What the operator calls clients, by their ids. Redis knows neither their hosts nor their services.
/// The names are one line of the operator's own text: show them as plain text.
using Nicknames = QMap<QByteArray, QString>;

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

/// The nickname of a client or of an owner's client, or else nothing.
[[nodiscard]] QString nicknameOf(const QByteArray& owner, const Nicknames& nicknames);

/// `text (nickname)`, or just the text if the nickname is empty.
[[nodiscard]] QString withNickname(const QString& text, const QString& nickname);

} // namespace lockscope::inspect
