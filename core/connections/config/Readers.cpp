#include "lockscope/connections/config/Readers.h"

namespace lockscope::connections::config {

bool agree(const Found& one, const Found& other)
{
    const auto bare = [](Found found) {
        if (found && *found) {
            (*found)->sources = {};
            (*found)->notes.clear();
        }
        return found;
    };
    return bare(one) == bare(other);
}

void readHostAndPort(const Settings& settings, Values& values, const QString& hostKey, const QString& portKey,
                     Imported& imported)
{
    auto host = values.text(hostKey).remove('[').remove(']');
    if (settings.find(hostKey) == nullptr) {
        host = "localhost";
        imported.notes << Tr::tr("%1 is not set, so the default is used: localhost.").arg(hostKey);
    }
    const auto port = values.number(portKey, 1, USHRT_MAX).value_or(redis::Server().port);
    const redis::Endpoint written{host, static_cast<quint16>(port)};
    if (!redis::Endpoint::parse(written.label()))
        values.refuse(hostKey, Tr::tr("It must be a host's name or address, and nothing more."));
    imported.server.host = written.host;
    imported.server.port = written.port;
}

} // namespace lockscope::connections::config
