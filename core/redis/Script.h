#pragma once

#include <QByteArray>
#include <QCryptographicHash>

namespace lockscope::redis {

/// Lua source, and the hash under which servers cache it.
struct Script {
    explicit Script(const char* lua)
        : source(lua)
        , hash(QCryptographicHash::hash(source, QCryptographicHash::Sha1).toHex())
    {
    }

    QByteArray source;
    QByteArray hash;
};

} // namespace lockscope::redis
