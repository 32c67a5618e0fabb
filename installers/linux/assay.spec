Name: APPLICATION_PACKAGE
Version: APPLICATION_VERSION
Release: APPLICATION_RELEASE
Summary: APPLICATION_DESCRIPTION
License: APPLICATION_LICENSE_TYPE
Vendor: APPLICATION_VENDOR

# Libraries go by their files, since distributions name the packages differently.
AutoReqProv: no
Requires: libstdc++.so.6()(64bit) libz.so.1()(64bit) libgtk-3.so.0()(64bit) libpangoft2-1.0.so.0()(64bit)
Requires: libXtst.so.6()(64bit) libXxf86vm.so.1()(64bit) libGL.so.1()(64bit) fontconfig font(:lang=en)

# The start-up caches fit these very files, so nothing may strip, repack or date them.
%global __os_install_post %{nil}
%global _build_id_links none
%global clamp_mtime_to_source_date_epoch 1
%global _binary_payload w1.xzdio

%description
Assay opens a messy file, shows which rows each rule of a contract
quarantines, and runs the same contract from the command line.

%install
mkdir -p %{buildroot}/opt %{buildroot}/usr/bin %{buildroot}/usr/share/applications
cp -a %{_sourcedir}/opt/assay %{buildroot}/opt/
ln -s ../../opt/assay/bin/assay %{buildroot}/usr/bin/assay
cp %{buildroot}/opt/assay/lib/assay.desktop %{buildroot}/usr/share/applications/

%files
/opt/assay
/usr/bin/assay
/usr/share/applications/assay.desktop
