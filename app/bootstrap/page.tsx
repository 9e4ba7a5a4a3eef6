export { BootstrapPage as default } from "@/components/bootstrap/bootstrap-page";
