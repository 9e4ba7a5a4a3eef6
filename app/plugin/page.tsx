export { PluginPage as default } from "@/components/plugin/plugin-page";
