export { SessionPage as default } from "@/components/sessions/session-page";
