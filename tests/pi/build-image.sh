#!/bin/bash
# Builds a Zero 2 W in the folder given: Debian 13 for arm64 on an SD card, its kernel, and a QEMU
# new enough to model the Pi's I2C. It needs root on Debian 12, and uses this machine's apt mirror.
set -euo pipefail

output=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work" # apt downloads as a user of its own
cd "$work"

# What Raspberry Pi OS Lite starts with, what the installer would fetch, and the tests' tools.
packages=(
    systemd systemd-sysv udev dbus kmod passwd procps sudo python3
    python3-pip polkitd espeak-ng alsa-utils gcc libc6-dev python3-dev
    busybox-static socat
)
# shellcheck disable=SC2016 # apt fills this in
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)

# Packages are only unpacked from here on, so nothing is installed on this machine.
unpack() {
    local architecture=$1 folder=$2 wanted=$3 suite=$4
    shift 4
    mmdebstrap --quiet --variant=extract --architectures="$architecture" --include="$wanted" \
        "$suite" "$folder" "deb $mirror $suite main" "$@"
}

fetch_qemu() {
    unpack amd64 "$output/qemu" qemu-system-arm trixie
}

fetch_kernel() {
    unpack arm64 kernel linux-image-arm64 trixie
    kernel=$(basename kernel/usr/lib/modules/*)
    cp "kernel/boot/vmlinuz-$kernel" "$output/kernel"
    cp "$(find kernel -type f -name bcm2837-rpi-zero-2-w.dtb | head -n 1)" "$output/board.dtb"
    # What a Pi's firmware does for `dtoverlay=disable-bt`, and its note of which board this is.
    fdtput --remove "$output/board.dtb" /soc/serial@7e201000/bluetooth
    fdtput --auto-path --type x "$output/board.dtb" /system linux,revision 902120
}

build_root() {
    update-binfmts --enable qemu-aarch64
    mmdebstrap --quiet --variant=apt --architectures=arm64 --include="${packages[*]}" \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        trixie root "deb $mirror trixie main"
}

# The files of these modules and of all that they need, in loading order.
module_files() {
    modprobe --dirname "$work/kernel/usr" --set-version "$kernel" --config /dev/null \
        --show-depends --all "$@" | awk '$1 == "insmod" && !seen[$2]++ { print $2 }'
}

copy_modules() {
    local folder=root/lib/modules/$kernel
    depmod --basedir kernel/usr "$kernel"
    mkdir -p "$folder"
    module_files i2c_bcm2835 i2c_dev spidev snd usbserial cdc_acm autofs4 |
        xargs cp -t "$folder" "kernel/usr/lib/modules/$kernel"/modules.{b,o}*
    unxz "$folder"/*.xz
    depmod --basedir root "$kernel"
}

build_initrd() {
    mkdir -p initrd/{dev,root}
    cp root/bin/busybox initrd/
    {
        echo '#!/busybox sh'
        for file in $(module_files bcm2835 bcm2835_dma crc32c_generic ext4); do
            cp "$file" initrd/ && unxz "initrd/${file##*/}"
            echo "/busybox insmod /$(basename "$file" .xz)"
        done
        echo '/busybox mount -t devtmpfs dev /dev'
        echo 'until /busybox mount -t ext4 /dev/mmcblk? /root; do /busybox sleep 1; done'
        echo 'exec /busybox switch_root /root /sbin/init'
    } >initrd/init
    chmod +x initrd/init
    (cd initrd && find . | cpio --quiet -o -H newc) >"$output/initrd"
}

# The one dependency with no wheel for ARM is compiled here, by the guest's own compiler.
build_evdev() {
    mkdir root/wheels
    python3 -m pip download -qq --dest root/wheels --no-binary=evdev evdev setuptools
    chroot root python3 -m pip wheel -qq --no-index --find-links /wheels --wheel-dir /wheels evdev
    rm root/wheels/{setuptools-*,*.tar.gz}
}

configure() {
    echo raspberrypi >root/etc/hostname
    chroot root systemd-machine-id-setup
    echo '127.0.0.1 localhost raspberrypi' >root/etc/hosts
    chroot root useradd --create-home --shell /bin/bash pi
    echo 'pi ALL=(ALL) NOPASSWD: ALL' >root/etc/sudoers.d/pi
    cat >root/usr/local/sbin/listen <<'SCRIPT'
#!/bin/bash
# Runs the host's shell commands, one a line in base64, from the port that the kernel also logs to.
exec <>/dev/ttyS1 >&0
stty raw -echo
printf '\n@@ 0 \n'
while read -r command; do
    bash -ec "$(base64 --decode <<<"$command")" </dev/null &>/run/output
    printf '\n@@ %s %s\n' $? "$(base64 --wrap=0 /run/output)"
done
SCRIPT
    chmod +x root/usr/local/sbin/listen
    cat >root/etc/systemd/system/listen.service <<'UNIT'
[Service]
ExecStart=/usr/local/sbin/listen

[Install]
WantedBy=multi-user.target
UNIT
    systemctl --root root --quiet enable listen.service
    systemctl --root root --quiet mask getty.target serial-getty@.service timers.target
}

fetch_qemu
fetch_kernel
build_root
copy_modules
build_initrd
build_evdev
configure
mke2fs -q -t ext4 -E lazy_itable_init=0 -d root "$output/card" 2G # QEMU wants a power of two
