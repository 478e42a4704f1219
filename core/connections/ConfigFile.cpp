#include "lockscope/connections/ConfigFile.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/connections/config/Profiles.h"
#include "lockscope/connections/config/Readers.h"

namespace lockscope::connections {

namespace {

QString listed(const QStringList& profiles)
{
    return escaped(profiles.join(", ").toUtf8());
}

Result<std::optional<Imported>> importUnder(const config::Profiles& profiles, const QString& profile,
                                            const QDir& folder)
{
    return profiles.settingsFor(profile).and_then([&](const config::Settings& settings) {
        return config::readRedisson(settings).and_then(
            [&](const std::optional<Imported>& found) { return found ? found : config::readSpring(settings, folder); });
    });
}

/// A choice is needed only where it makes a difference.
Result<std::optional<Imported>> importUnasked(const config::Profiles& profiles, const QDir& folder)
{
    Result<std::optional<Imported>> agreed = std::nullopt;
    for (const auto& profile : profiles.likely()) {
        const auto outcome = importUnder(profiles, profile, folder);
        if (outcome && !*outcome)
            continue;
        if ((!agreed || *agreed) && agreed != outcome) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("It has several Spring profiles. Choose one with --spring-profile: %1.")
                            .arg(listed(profiles.all())));
        }
        agreed = outcome;
    }
    if (agreed && *agreed && profiles.all() != profiles.likely()) {
        (*agreed)->notes << Tr::tr(
                                "No Spring profile was chosen, so the files next to it were not read. There are: %1.")
                                .arg(listed(profiles.all()));
    }
    return agreed;
}

Result<Imported> importFrom(const config::Profiles& profiles, const QString& profile, const QDir& folder)
{
    const auto found = profile.isEmpty() ? importUnasked(profiles, folder) : importUnder(profiles, profile, folder);
    if (!found)
        return fail(found.error());
    if (*found)
        return **found;
    auto message = Tr::tr("It names no Redis server, neither in a Redisson block such as singleServerConfig nor under "
                          "spring.data.redis or spring.redis.");
    if (profiles.all().size() > 1)
        message += ' ' + Tr::tr("Try another --spring-profile: %1.").arg(listed(profiles.all()));
    return fail(ErrorCode::InvalidInput, message);
}

} // namespace

QStringList Imported::advice() const
{
    auto all = notes;
    if (server.tls && hasTrustStore && server.tls->caFile.isEmpty()) {
        all << Tr::tr("Its Java trust store cannot be read, so the system's authorities are trusted. Export the CA "
                      "with “keytool -exportcert -rfc”, and give it as the CA file (--cacert).");
    }
    if (server.tls && hasKeyStore && server.tls->certificateFile.isEmpty()) {
        all << Tr::tr("Its Java key store cannot be read, so no client certificate is sent. Convert it with "
                      "“openssl pkcs12 -nodes”, and give it as the certificate (--cert).");
    }
    return all;
}

Result<Imported> importConfig(const QString& path, const QString& profile)
{
    return config::Profiles::read(path)
        .and_then([&](const auto& profiles) { return importFrom(profiles, profile.trimmed(), QFileInfo(path).dir()); })
        .map_error([&](const Error& error) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("Cannot use “%1”. %2").arg(escaped(path.toUtf8()), error.message)};
        });
}

QStringList springProfilesOf(const QString& path)
{
    const auto all = config::Profiles::read(path).map(&config::Profiles::all).value_or(QStringList());
    return all.size() > 1 ? all : QStringList();
}

} // namespace lockscope::connections
