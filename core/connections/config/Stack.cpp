#include "lockscope/connections/config/Stack.h"

namespace lockscope::connections::config {

QStringList Stack::choices() const
{
    auto names = knownProfiles;
    if (!statedProfiles.isEmpty())
        names.prepend(statedProfiles.join(','));
    names.removeDuplicates();
    return names;
}

Result<> refuseOtherSources(const Settings& settings, const QStringList& keys)
{
    for (const auto& key : keys) {
        const auto* enabled = settings.find(key + ".enabled");
        const auto* own = settings.find(key);
        if (!settings.hasSection(key) || (enabled && enabled->value == "false") || (own && own->value.isEmpty()))
            continue;
        const auto cause = Tr::tr("It has the application load settings that lockscope does not read, and they may "
                                  "name another server. Give the server with --url.");
        if (own)
            return own->refuse(cause);
        return fail(ErrorCode::InvalidInput, Tr::tr("%1: %2").arg(key, cause));
    }
    return {};
}

Result<> refuseInBootstrap(Files& files, const QStringList& keys)
{
    for (const auto& path : files.existing(files.folder().filePath("bootstrap"), {".yaml", ".yml", ".properties"})) {
        const auto settings = files.readMerged(path);
        if (!settings)
            return fail(settings.error());
        if (auto allowed = refuseOtherSources(*settings, keys); !allowed) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("In “%1”: %2").arg(listed({files.nameOf(path)}), allowed.error().message));
        }
    }
    return {};
}

} // namespace lockscope::connections::config
