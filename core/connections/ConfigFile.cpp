#include "lockscope/connections/ConfigFile.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/connections/Connection.h"
#include "lockscope/connections/config/Framework.h"

namespace lockscope::connections {

namespace {

using config::listed;

/// An application that states no profile or platform is given them when it is started, out of our sight. So a choice
/// is needed, but only where it makes a difference.
Result<> checkUnambiguous(config::Files& files, const config::Framework& framework, const config::LaunchOptions& choice,
                          const config::Stack& stack, const config::Found& found)
{
    const auto differsUnder = [&](const config::LaunchOptions& other) {
        const auto outcome = framework.stack(files, other).and_then([&](const config::Stack& its) {
            return framework.read(files, its.settings);
        });
        return !config::agree(found, outcome);
    };
    if (std::ranges::any_of(stack.rivalProfiles, [&](const QString& name) { return differsUnder({{name}}); })) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("It has several Spring profiles. Choose one with --spring-profile: %1.")
                        .arg(listed(stack.choices())));
    }
    if (std::ranges::any_of(stack.rivalPlatforms,
                            [&](const QString& name) { return differsUnder({choice.profiles, name}); })) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The server depends on the cloud platform (on-cloud-platform). Set the environment variable "
                           "SPRING_MAIN_CLOUD_PLATFORM to one of: %1.")
                        .arg(listed(stack.rivalPlatforms + QStringList{"none"})));
    }
    return {};
}

/// A mistyped profile would otherwise lead to the server of no profile.
Result<> checkProfilesExist(const QStringList& chosen, const config::Stack& stack)
{
    for (const auto& profile : chosen) {
        if (!stack.takesAnyProfile && !stack.knownProfiles.contains(profile)) {
            return fail(ErrorCode::InvalidInput, stack.knownProfiles.isEmpty()
                                                     ? Tr::tr("It has no profiles. Leave out --spring-profile.")
                                                     : Tr::tr("It has no profile “%1”. There are: %2.")
                                                           .arg(listed({profile}), listed(stack.knownProfiles)));
        }
    }
    return {};
}

Result<config::LaunchOptions> choiceFor(const config::Files& files, const QString& profile)
{
    const auto chosen = config::profilesNamedIn(profile);
    const auto& implied = files.impliedProfile();
    if (implied.isEmpty() || chosen.contains(implied))
        return config::LaunchOptions{chosen};
    if (chosen.isEmpty())
        return config::LaunchOptions{{implied}};
    return fail(ErrorCode::InvalidInput,
                Tr::tr("It is the file of the profile “%1”. For another profile, name the application's main file.")
                    .arg(listed({implied})));
}

Imported withSources(Imported imported, const config::Stack& stack)
{
    auto sources = stack.sources;
    sources.files += imported.sources.files;
    sources.variables += imported.sources.variables;
    sources.defaulted += imported.sources.defaulted;
    for (const auto& profile : stack.knownProfiles) {
        if (!sources.profiles.contains(profile) && profile != "default")
            sources.otherProfiles << profile;
    }
    for (auto* names : {&sources.files, &sources.variables, &sources.defaulted})
        names->removeDuplicates();
    imported.sources = sources;
    imported.notes += stack.notes;
    return imported;
}

Result<Imported> importFrom(config::Files& files, const config::Framework& framework,
                            const config::LaunchOptions& choice)
{
    const auto stack = framework.stack(files, choice);
    if (!stack)
        return fail(stack.error());
    const auto found = framework.read(files, stack->settings);
    const auto sound = checkProfilesExist(choice.profiles, *stack).and_then([&] {
        return checkUnambiguous(files, framework, choice, *stack, found);
    });
    if (!sound || !found)
        return fail(sound ? found.error() : sound.error());
    if (*found)
        return withSources(**found, *stack);

    QStringList message{
        Tr::tr("It names no Redis server. Looked for %1 in %2.").arg(framework.keys, listed(stack->sources.files))};
    if (stack->choices().size() > 1) {
        message << Tr::tr("The profile was %1.").arg(listed(stack->sources.profiles))
                << Tr::tr("Try another --spring-profile: %1.").arg(listed(stack->choices()));
    }
    return fail(ErrorCode::InvalidInput, (message + stack->notes).join(' '));
}

} // namespace

QString Imported::summary() const
{
    QStringList sentences{Tr::tr("Imported %1 from %2.").arg(server.label(), listed(sources.files))};
    const auto add = [&](const QString& sentence, const QStringList& names) {
        if (!names.isEmpty())
            sentences << sentence.arg(listed(names));
    };
    add(Tr::tr("Mapped addresses: %1."), addressMappingsOf(server));
    add(Tr::tr("Profile: %1."), sources.profiles);
    add(Tr::tr("Other profiles: %1."), sources.otherProfiles);
    add(Tr::tr("From the environment: %1."), sources.variables);
    add(Tr::tr("Not set, so the default is used: %1."), sources.defaulted);
    return sentences.join(' ');
}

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
    config::Files files(path);
    return config::frameworkOf(files)
        .and_then([&](const config::Framework& framework) {
            return choiceFor(files, profile).and_then([&](const auto& choice) {
                return importFrom(files, framework, choice);
            });
        })
        .map_error([&](const Error& error) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("Cannot use “%1”. %2").arg(escaped(path.toUtf8()), error.message)};
        });
}

Result<QStringList> clientSettingsIn(const QString& path, const QString& profile)
{
    return importConfig(path, profile).and_then([&](const Imported& imported) -> Result<QStringList> {
        if (const auto& error = imported.clientSettingsError)
            return fail(error->code, Tr::tr("Cannot use “%1”. %2").arg(escaped(path.toUtf8()), error->message));
        return imported.clientSettings;
    });
}

QStringList springProfilesOf(const QString& path)
{
    config::Files files(path);
    const auto framework = config::frameworkOf(files);
    if (!framework || !files.impliedProfile().isEmpty())
        return {};
    // The application's own choice may be what cannot be read.
    auto stack = framework->stack(files, {});
    if (!stack)
        stack = framework->stack(files, {{"default"}});
    const auto all = stack.map(&config::Stack::choices).value_or(QStringList());
    return all.size() > 1 ? all : QStringList();
}

} // namespace lockscope::connections
