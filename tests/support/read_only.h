#pragma once

#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <filesystem>

namespace triptych::test {

/// Makes a folder read-only while it lives, even for root: this thread gives up its right to ignore permissions.
class ReadOnly {
public:
    explicit ReadOnly(std::filesystem::path folder) : folder_(std::move(folder)) {
        syscall(SYS_capget, &header_, usual_.data());
        auto fewer = usual_;
        fewer[0].effective &= ~(1U << static_cast<unsigned>(CAP_DAC_OVERRIDE));
        syscall(SYS_capset, &header_, fewer.data());
        permissions(folder_, std::filesystem::perms::owner_read | std::filesystem::perms::owner_exec);
    }
    ~ReadOnly() {
        syscall(SYS_capset, &header_, usual_.data());
        permissions(folder_, std::filesystem::perms::owner_all);
    }
    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;

private:
    std::filesystem::path folder_;
    __user_cap_header_struct header_{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> usual_{};
};

} // namespace triptych::test
